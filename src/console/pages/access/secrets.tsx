// What API keys and calendar feeds share. Each is a secret that is made, shown once, listed and ended.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Paged } from '../../api/hooks.js';
import { formatExactInstant } from '../../text/format.js';
import { word } from '../../text/words.js';
import { DialogButton, FormDialog, NOT_SAVED, openDialog } from '../../ui/dialog.js';
import { Checkbox, toggled } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { SecretDialog } from '../../ui/secret.js';
import { ListTable } from '../../ui/table.js';

type PageText = 'lead' | 'none' | 'make' | 'which' | 'madeAt' | 'end' | 'endOne' | 'endHint' | 'ended';
type MakeText = 'make' | 'made' | 'howToUse' | 'exists' | 'endExisting' | 'endUnanswered';
type Translator<Text> = (text: Text, values?: Record<string, string>) => string;

interface Secret {
  id: string;
  createdAt: string;
}

interface MakeDialogProps<Item> {
  t: Translator<MakeText>;
  name: string;
  /** Reads all that are in force. */
  list: () => Promise<Item[]>;
  /** Whether the list would show it just like the new one. */
  isAlike: (item: Item) => boolean;
  /** Gives the secret. */
  make: () => Promise<string>;
  end: (item: Item) => Promise<unknown>;
  children: ComponentChildren;
}

/** Only a secret's hash is stored, so a lost answer cannot be given again. What that attempt made is offered for ending. */
export function MakeDialog<Item extends Secret>({
  t,
  name,
  list,
  isAlike,
  make,
  end,
  children,
}: MakeDialogProps<Item>) {
  const [seen, setSeen] = useState<Item[]>([]);
  const [hasTried, setTried] = useState(false);
  const [unanswered, setUnanswered] = useState<string[]>([]);
  const [ticked, setTicked] = useState<string[]>([]);
  const shown = seen.filter(isAlike);

  async function submit() {
    const alike = (await list()).filter(isAlike);
    const unseen = alike.map(({ id }) => id).filter((id) => !seen.some((item) => item.id === id));
    setSeen(alike);
    if (unseen.length > 0 && hasTried) {
      setUnanswered([...unanswered, ...unseen]);
      setTicked([...ticked, ...unseen]);
    }
    setTried(unseen.length === 0);
    if (unseen.length > 0) return NOT_SAVED;

    for (const item of alike) if (ticked.includes(item.id)) await end(item);
    openDialog(<SecretDialog title={name} secret={await make()} hint={t('howToUse')} />);
    return t('made', { name });
  }
  return (
    <FormDialog title={t('make')} submit={t('make')} onSubmit={submit}>
      {children}
      {shown.length > 0 && (
        <div class="note warn" role="alert">
          <strong>{t('exists', { name })}</strong>
          {shown.map(({ id, createdAt }) => (
            <Checkbox checked={ticked.includes(id)} onChecked={(on) => setTicked(toggled(ticked, id, on))}>
              {t(unanswered.includes(id) ? 'endUnanswered' : 'endExisting', { at: formatExactInstant(createdAt) })}
            </Checkbox>
          ))}
        </div>
      )}
    </FormDialog>
  );
}

interface SecretsPageProps<Item> {
  title: string;
  t: Translator<PageText>;
  from: Paged<Item>;
  makeDialog: ComponentChildren;
  nameOf: (item: Item) => string;
  describe: (item: Item) => ComponentChildren;
  end: (item: Item) => Promise<unknown>;
}

export function SecretsPage<Item extends Secret>(props: SecretsPageProps<Item>) {
  const { title, t, from, makeDialog, nameOf, describe, end } = props;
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
      <DialogButton aria-label={t('endOne', { name })} dialog={dialog}>
        {t('end')}
      </DialogButton>
    );
  }
  const makeButton = (
    <DialogButton class="primary" dialog={makeDialog}>
      {t('make')}
    </DialogButton>
  );
  return (
    <>
      <PageHead title={title} actions={makeButton}>
        {t('lead')}
      </PageHead>
      <div class="card">
        <ListTable
          from={from}
          empty={t('none')}
          terse
          columns={[
            { title: t('which'), cell: describe },
            { title: t('madeAt'), cell: ({ createdAt }) => formatExactInstant(createdAt) },
            { title: word('actions'), class: 'row-actions', cell: endButton },
          ]}
        />
      </div>
    </>
  );
}
