import { useItems } from '../../api/hooks.js';
import { linkTo, policyLink } from '../../route.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Card, PageHead } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { NewHires } from './new-hires.js';
import { summaryOf } from './sentences.js';

const t = translator({
  lead: [
    'The leave that the company grants by its own rules, and what every new hire gets by default.',
    '회사 규정에 따라 자동으로 부여하는 휴가와, 신규 입사자에게 기본으로 적용할 내용입니다.',
  ],
  add: ['Add policy', '정책 추가'],
  list: ['The company’s policies', '회사 정책'],
  none: ['There is no policy yet. Add one, starting from an example.', '아직 정책이 없습니다. 예시에서 시작해 보세요.'],
  grants: ['Grants', '부여 내용'],
});

export const PoliciesPage = () => (
  <>
    <PageHead
      title={word('policies')}
      actions={
        <a class="button primary" href={linkTo('policy')}>
          {t('add')}
        </a>
      }
    >
      {t('lead')}
    </PageHead>
    <Card title={t('list')}>
      <ListTable
        from={useItems('/v1/policies')}
        empty={t('none')}
        columns={[
          { title: word('name'), cell: ({ name }) => <a href={policyLink(name)}>{name}</a> },
          { title: t('grants'), cell: summaryOf },
          { title: word('members'), class: 'number', cell: ({ members }) => formatNumber(members) },
        ]}
      />
    </Card>
    <NewHires />
  </>
);
