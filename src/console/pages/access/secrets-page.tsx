// What API keys and calendar feeds share: they are made, listed and ended.
import type { ComponentChildren } from 'preact';
import type { Paged } from '../../api/hooks.js';
import { formatInstant } from '../../text/format.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { PageHead } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';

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
