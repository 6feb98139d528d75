import { api } from '../../api/client.js';
import { useEmployeeNames } from '../../api/employee-names.js';
import { useItems, usePages } from '../../api/hooks.js';
import type { Body, Item } from '../../api/routes.js';
import { me } from '../../session.js';
import { translator } from '../../text/language.js';
import { nameWithId, word } from '../../text/words.js';
import { EmployeePicker, optionsOf, Select, useFields } from '../../ui/fields.js';
import { MakeDialog, SecretsPage } from './secrets.js';

const FEED_WORDS = {
  lead: [
    'A calendar app subscribes to a URL, and shows who is away and when, but never why. Anyone with the URL can read it.',
    '캘린더 앱에서 주소를 구독하면 누가 언제 부재인지 표시됩니다. 종류와 사유는 나오지 않으며, 주소를 아는 사람은 누구나 볼 수 있습니다.',
  ],
  none: ['No calendar feeds yet.', '만든 구독 주소가 없습니다.'],
  make: ['Make a calendar feed', '구독 주소 만들기'],
  which: ['Shows', '대상'],
  oneEmployee: ['One employee', '직원 한 명'],
  howToUse: [
    'In the calendar app, add a calendar by its URL, and paste this.',
    '캘린더 앱에서 “URL로 구독”을 고른 뒤 이 주소를 붙여 넣으세요.',
  ],
  made: ['The calendar feed of {name} was made.', '{name} 구독 주소를 만들었습니다.'],
  exists: [
    '{name} has a calendar feed already. Go on to make another.',
    '{name} 구독 주소가 이미 있습니다. 계속하면 하나 더 만듭니다.',
  ],
  endExisting: [
    'End the feed made on {at}. Its URL stops working.',
    '{at}에 만든 구독을 해지합니다. 그 주소는 더 쓸 수 없습니다.',
  ],
  endUnanswered: [
    'End the feed made on {at}, by the attempt that got no answer. Its URL was never shown.',
    '응답을 받지 못한 시도에서 {at}에 만들어진 구독을 해지합니다. 표시된 적이 없는 주소입니다.',
  ],
  madeAt: ['Made', '만든 일시'],
  end: ['End', '해지'],
  endOne: ['End the calendar feed of {name}', '{name} 구독 해지'],
  endHint: [
    'Its URL stops working at once, for all who subscribe to it. This cannot be undone.',
    '이 주소를 구독하는 모든 캘린더가 더는 갱신되지 않습니다. 되돌릴 수 없습니다.',
  ],
  ended: ['The calendar feed of {name} has ended.', '{name} 구독을 해지했습니다.'],
  lapsed: ['ended on leaving', '퇴직으로 종료됨'],
} as const;
const feedWord = translator(FEED_WORDS);

const ownFeedWord = translator({
  ...FEED_WORDS,
  lead: [
    'See your approved leave and trips in your own calendar app. It shows when you are away, but never why.',
    '승인된 휴가와 출장을 내 캘린더 앱에서 볼 수 있습니다. 부재 일정만 표시되고 종류와 사유는 나오지 않습니다.',
  ],
  makeHint: [
    'You get a URL to add to your calendar app as a subscription. Anyone with the URL can read it. It ends when you leave the company.',
    '캘린더 앱의 “URL로 구독”에 넣을 주소를 만듭니다. 주소를 아는 사람은 누구나 볼 수 있으며, 퇴직하면 자동으로 종료됩니다.',
  ],
  exists: [
    'You have a calendar feed already. Go on to make another.',
    '구독 주소가 이미 있습니다. 계속하면 하나 더 만듭니다.',
  ],
  mine: ['My absences', '내 부재 일정'],
  made: ['Your calendar feed was made.', '구독 주소를 만들었습니다.'],
  endOne: ['End this calendar feed', '이 구독 해지'],
  ended: ['The calendar feed has ended.', '구독을 해지했습니다.'],
});

const feedText = (subject: string, ended: boolean) => (ended ? `${subject} (${feedWord('lapsed')})` : subject);
const feedsInForce = async () => (await api.all('/v1/calendar-feeds')).filter(({ ended }) => !ended);
const makeFeed = async (body: Body<'/v1/calendar-feeds'>) => (await api.post('/v1/calendar-feeds', { body })).url;
const endFeed = ({ id }: { id: string }) => api.delete('/v1/calendar-feeds/{id}', { params: { id } });

function MakeFeedDialog() {
  const { values, bind } = useFields({ team: '', employeeId: me().employeeId ?? '' });
  const teams = useItems('/v1/teams').data?.map(({ name }) => name) ?? [];
  const team = values.team || null;
  const employeeId = team ? null : values.employeeId.trim();
  return (
    <MakeDialog
      t={feedWord}
      name={team ?? employeeId ?? ''}
      list={feedsInForce}
      isAlike={(feed) => feed.team === team && feed.employeeId === employeeId}
      make={() => makeFeed({ team, employeeId })}
      end={endFeed}
    >
      <Select {...bind('team')} label={feedWord('which')} blank={feedWord('oneEmployee')} options={optionsOf(teams)} />
      {!values.team && <EmployeePicker {...bind('employeeId')} required />}
    </MakeDialog>
  );
}

export function FeedsPage() {
  const feeds = usePages('/v1/calendar-feeds');
  const nameOf = useEmployeeNames(feeds.data?.map(({ employeeId }) => employeeId) ?? []);
  const subjectOf = ({ team, employeeId }: Item<'/v1/calendar-feeds'>) =>
    employeeId ? nameWithId({ employeeId, name: nameOf(employeeId) }) : (team ?? '');
  return (
    <SecretsPage
      title={word('feeds')}
      t={feedWord}
      from={feeds}
      makeDialog={<MakeFeedDialog />}
      nameOf={subjectOf}
      describe={(feed) => feedText(`${word(feed.team ? 'team' : 'employee')}: ${subjectOf(feed)}`, feed.ended)}
      end={endFeed}
    />
  );
}

const MakeOwnFeedDialog = () => (
  <MakeDialog
    t={ownFeedWord}
    name={ownFeedWord('mine')}
    list={feedsInForce}
    isAlike={() => true}
    make={() => makeFeed({})}
    end={endFeed}
  >
    <p>{ownFeedWord('makeHint')}</p>
  </MakeDialog>
);

export const OwnFeedsPage = () => (
  <SecretsPage
    title={word('feeds')}
    t={ownFeedWord}
    from={usePages('/v1/calendar-feeds')}
    makeDialog={<MakeOwnFeedDialog />}
    nameOf={() => ownFeedWord('mine')}
    describe={({ ended }) => feedText(ownFeedWord('mine'), ended)}
    end={endFeed}
  />
);
