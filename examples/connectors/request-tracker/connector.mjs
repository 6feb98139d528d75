// Request Tracker 5, as a connector of your own. A plan becomes a ticket, and its document is that ticket's approval.

const STATUSES = {
  new: 'InProgress',
  open: 'InProgress',
  stalled: 'OnHold',
  resolved: 'Approved',
  rejected: 'Rejected',
  deleted: 'Cancel',
};

/** @type {import('leavebook/connector').ConnectorModule} */
export default function requestTracker({ setting }) {
  const [queue, headers] = [setting('RT_QUEUE'), { Authorization: `token ${setting('RT_TOKEN')}` }];
  const rt = async (http, path, more) => (await http({ path: ['REST', '2.0', ...path], headers, ...more })).json();
  const stateOf = async (documentId, http) => {
    const { Status } = await rt(http, ['ticket', documentId]);
    return STATUSES[Status] ?? Status;
  };

  // The scrip gives each approval its ticket's subject, which ends with the plan's id.
  async function find(reference, http) {
    const query = { query: `Type = 'approval' AND Subject LIKE '${reference}'` };
    return (await rt(http, ['tickets'], { query })).items.map(({ id }) => id);
  }

  return {
    find,

    async create({ reference, kind, employeeId, fields }, http) {
      const shown = Object.entries(fields).filter(([name, value]) => name !== 'days' && String(value ?? '') !== '');
      const Content = [['employee', employeeId], ...shown].map(([name, value]) => `${name}: ${value}`).join('\n');
      const json = { Queue: queue, Subject: `${kind} ${reference}`, ContentType: 'text/plain', Content };
      await rt(http, ['ticket'], { method: 'POST', json });
      const [documentId] = await find(reference, http);
      if (documentId) return { documentId };
      return { refused: { status: 422, detail: `${queue} made no approval that RT_TOKEN's user can see` } };
    },

    read: ({ fields }) => ({
      messages: [{ documentId: fields?.id, status: STATUSES[fields?.status] ?? fields?.status }],
    }),

    lookUp: async ({ documentId }, http) => ({ documentId, status: await stateOf(documentId, http) }),

    async withdraw(documentId, http) {
      if (!['InProgress', 'OnHold'].includes(await stateOf(documentId, http))) return 'decided';
      await rt(http, ['ticket', documentId], { method: 'PUT', json: { Status: 'deleted' } });
      // RT answers 200 also when it refuses a change.
      if ((await stateOf(documentId, http)) !== 'Cancel') throw new Error('RT did not delete the approval');
      return 'withdrawn';
    },

    check: async (http) => `RT has the queue ${(await rt(http, ['queue', queue])).Name}`,
  };
}
