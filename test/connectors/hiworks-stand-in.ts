// Hiworks' approval API, as its integrators describe it.
import { unique } from '../support/machine.js';
import { StandIn, type Asked, type Reply } from './support.js';

export const HIWORKS = {
  APPROVAL_CONNECTOR: 'hiworks',
  APPROVAL_SERVICE_TOKEN: 'token-of-the-office',
  HIWORKS_FORM_ID: '77',
};

/** The path and query of the callback that moving the draft to this state makes. */
export function callbackOf(draft, state: string, more = {}) {
  const { approval_key, approval_id, callback_url } = Object.assign(draft, { state });
  return `${/\/hooks\/.*/.exec(callback_url)[0]}?${new URLSearchParams({ office_id: '9', approval_key, approval_id, state, ...more })}`;
}

export class HiworksStandIn extends StandIn {
  drafts = [];

  protected answer({ method, url, headers, json }: Asked): Reply {
    if (headers.authorization !== `Bearer ${HIWORKS.APPROVAL_SERVICE_TOKEN}`) return [401];
    if (method === 'POST' && url.pathname === '/office/approval/documents') {
      const approval_key = unique('key');
      this.drafts.push({ ...json, approval_key, approval_id: this.drafts.length + 501 });
      return [
        200,
        { code: 'SUC', data: { approval_key, login_url: `https://office.example/${approval_key}?pass=signs-in` } },
      ];
    }
    const draft = this.drafts.find(({ approval_id }) => url.pathname === `/approval/v2/documents/${approval_id}`);
    return draft ? [200, { data: { attributes: { state: draft.state } } }] : [404];
  }
}
