import { chooseLanguage, language } from '../text/language.js';

export const Brand = () => (
  <span class="brand">
    <img src="icon.svg" alt="" width={28} height={28} />
    Leavebook
  </span>
);

export function LanguageSwitch() {
  const other = language.value === 'ko' ? 'en' : 'ko';
  return (
    <button type="button" class="quiet" lang={other} onClick={() => chooseLanguage(other)}>
      {other === 'ko' ? '한국어' : 'English'}
    </button>
  );
}
