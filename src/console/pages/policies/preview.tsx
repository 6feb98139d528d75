// What the policy in the editor says, and what it would grant to one person.
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { api } from '../../api/client.js';
import { useLoad, useSettled } from '../../api/hooks.js';
import type { PolicyInput } from '../../api/types.js';
import { addDays, addMonths, isWholeDate, wholeDateIn } from '../../dates.js';
import { today } from '../../session.js';
import { formatDate, formatLeave, formatValidTo } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Input, useFields } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded, Shortened } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { GrantChart } from './chart.js';
import { detailsOf, summaryOf } from './sentences.js';

const t = translator({
  title: ['What it grants', '부여 내용 미리 보기'],
  whom: [
    'For someone who works five days of 8 hours, takes no leave, and has no other grant of this type. To see it for one employee, use “Add to a policy” on their page.',
    '주 5일, 하루 8시간 근무하고 휴가를 쓰지 않으며, 같은 종류의 다른 부여분이 없는 직원의 경우입니다. 직원별 결과는 직원 화면의 “정책 적용”에서 미리 볼 수 있습니다.',
  ],
  due: ['Granted on', '부여일'],
  nothing: ['Nothing is granted by {date}.', '{date}까지 부여되는 휴가가 없습니다.'],
});

interface Asked {
  policy: PolicyInput;
  hiredOn: string;
  lastWorkingDay?: string;
}

/** Far enough to show the last step at work. */
function horizonOf({ policy, hiredOn }: Asked): string {
  const months = Math.max(...policy.steps.map(({ afterMonths }) => afterMonths)) + 25;
  return addDays(`${addMonths(hiredOn.slice(0, 7), Math.min(months, 600))}-01`, -1);
}

async function readGrants(asked: Asked) {
  const through = horizonOf(asked);
  const { items } = await api.post('/v1/policy-previews', { body: { ...asked, through } });
  return { grants: items, from: asked.hiredOn, to: through };
}

function Grants(asked: Asked) {
  const settled = useSettled(JSON.stringify(asked));
  return (
    <Loaded from={useLoad(settled, () => readGrants(JSON.parse(settled) as Asked))}>
      {(preview) =>
        preview.grants.length === 0 ? (
          <Empty>{t('nothing', { date: formatDate(preview.to) })}</Empty>
        ) : (
          <>
            <GrantChart {...preview} />
            <Shortened items={preview.grants} atFirst={8}>
              {(grants) => (
                <Table
                  terse
                  rows={grants}
                  columns={[
                    { title: t('due'), cell: ({ validFrom }) => formatDate(validFrom) },
                    { title: word('validTo'), cell: ({ validTo }) => formatValidTo(validTo) },
                    { title: word('days'), class: 'number', cell: ({ days, hours }) => formatLeave(days, hours) },
                  ]}
                />
              )}
            </Shortened>
          </>
        )
      }
    </Loaded>
  );
}

export function PolicyPreview({ policy }: { policy: PolicyInput }) {
  const { values, bind } = useFields({ hiredOn: today(), lastWorkingDay: '' });
  return (
    <Card title={t('title')}>
      <p>
        <strong>{summaryOf(policy)}</strong> {detailsOf(policy)}
      </p>
      <div class="pair">
        <Input kind="date" label={word('hiredOn')} {...bind('hiredOn')} />
        <Input kind="date" label={word('lastWorkingDay')} {...bind('lastWorkingDay')} optional />
      </div>
      <small>{t('whom')}</small>
      {isWholeDate(values.hiredOn) && (
        <Grants
          policy={{ ...policy, leaveType: policy.leaveType || DEFAULT_LEAVE_TYPE }}
          hiredOn={values.hiredOn}
          lastWorkingDay={wholeDateIn(values.lastWorkingDay)}
        />
      )}
    </Card>
  );
}
