import type { ComponentChildren } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import { chooseLanguage, language } from '../text/language.js';

interface Titled {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHead({ title, actions, children }: Titled) {
  useEffect(() => void (document.title = `${title} · Leavebook`), [title]);
  return (
    <div class="page-head">
      <div>
        <h1>{title}</h1>
        {children && <p class="muted">{children}</p>}
      </div>
      {actions && <div class="buttons">{actions}</div>}
    </div>
  );
}

export function Card({ title, actions, children }: Titled) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <div class="card-head">
        <h2 id={id}>{title}</h2>
        {actions && <div class="buttons">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Labelled values. One without a value is left out. */
export const Facts = ({ rows }: { rows: [label: string, value: ComponentChildren][] }) => (
  <dl class="facts">
    {rows
      .filter(([, value]) => Boolean(value))
      .map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

export const Badge = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

interface StepperProps {
  label: string;
  back: string;
  forward: string;
  onStep: (step: number) => void;
}

export const Stepper = ({ label, back, forward, onStep }: StepperProps) => (
  <div class="stepper">
    <button type="button" aria-label={back} onClick={() => onStep(-1)}>
      ‹
    </button>
    <h2 aria-live="polite">{label}</h2>
    <button type="button" aria-label={forward} onClick={() => onStep(1)}>
      ›
    </button>
  </div>
);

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
