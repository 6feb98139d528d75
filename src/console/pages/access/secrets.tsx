// What API keys and calendar feeds share: they are made, listed and ended.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Paged } from '../../api/hooks.js';
import { formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Dialog, FormDialog, openDialog } from '../../ui/dialog.js';
import { PageHead } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import './access.css';

type Text = 'title' | 'lead' | 'none' | 'make' | 'which' | 'madeAt' | 'end' | 'endOne' | 'endHint' | 'ended';

interface Props<Item> {
  t: (text: Text, values?: { name: string }) => string;
  from: Paged<Item>;
  makeDialog: ComponentChildren;
  nameOf: (item: Item) => string;
  describe: (item: Item) => string;
  end: (item: Item) => Promise<unknown>;
}

export function SecretsPage<Item extends { createdAt: string }>({
  t,
  from,
  makeDialog,
  nameOf,
  describe,
  end,
}: Props<Item>) {
  function endButton(item: Item) {
    const name = nameOf(item);
    const dialog = (
      <FormDialog
        title={t('endOne', { name })}
        submit={t('end')}
        dangerous
        onSubmit={() => end(item).then(() => t('ended', { name }))}
      >
        <p>{t('endHint')}</p>
      </FormDialog>
    );
    return (
      <button aria-label={t('endOne', { name })} onClick={() => openDialog(dialog)}>
        {t('end')}
      </button>
    );
  }
  const makeButton = (
    <button class="primary" onClick={() => openDialog(makeDialog)}>
      {t('make')}
    </button>
  );
  return (
    <>
      <PageHead title={t('title')} actions={makeButton}>
        {t('lead')}
      </PageHead>
      <div class="card">
        <Listed from={from} empty={t('none')}>
          {(items) => (
            <Table
              rows={items}
              terse
              columns={[
                { title: t('which'), cell: describe },
                { title: t('madeAt'), cell: ({ createdAt }) => formatInstant(createdAt) },
                { title: word('actions'), class: 'row-actions', cell: endButton },
              ]}
            />
          )}
        </Listed>
      </div>
    </>
  );
}

const copyWord = translator({
  once: ['Copy it now. It is shown only this once.', '지금 복사해 두세요. 이 화면에서 한 번만 볼 수 있습니다.'],
  copy: ['Copy', '복사'],
  copied: ['Copied', '복사됨'],
  byHand: ['Select it and copy it by hand', '직접 선택해서 복사해 주세요'],
});

export function SecretDialog({ title, secret }: { title: string; secret: string }) {
  const [label, setLabel] = useState<'copy' | 'copied' | 'byHand'>('copy');
  const copy = () =>
    navigator.clipboard.writeText(secret).then(
      () => setLabel('copied'),
      () => setLabel('byHand'),
    );
  // A page that is served over plain HTTP has no clipboard.
  const button = isSecureContext && <button class="primary">{copyWord(label)}</button>;
  return (
    <Dialog title={title} onSubmit={() => void copy()} buttons={button}>
      <p>{copyWord('once')}</p>
      <code class="secret">{secret}</code>
    </Dialog>
  );
}
