// Lark's approval API and callbacks, as its documentation has them.
import { createCipheriv, hash, randomBytes } from 'node:crypto';
import { unique } from '../support/machine.js';
import { StandIn, type Asked, type Reply } from './support.js';

export const LARK = {
  APPROVAL_CONNECTOR: 'lark',
  LARK_APP_ID: 'cli_leave',
  LARK_APP_SECRET: 'secret-of-the-app',
  LARK_VERIFICATION_TOKEN: 'token-of-the-events',
  LARK_ENCRYPT_KEY: 'key-of-the-events',
  LARK_APPROVAL_CODES: 'LEAVE, SICK',
};

const refusal = (code: number): Reply => [400, { code, msg: 'refused' }];
const success = (data = {}): Reply => [200, { code: 0, msg: 'success', data }];

/** The body and headers of a callback. */
export function sealed(payload: object | string, key = LARK.LARK_ENCRYPT_KEY): [string, Record<string, string>] {
  const iv = randomBytes(16);
  const time = '1803950100';
  const nonce = unique('n');
  const cipher = createCipheriv('aes-256-cbc', hash('sha256', key, 'buffer'), iv);
  const plain = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const body = JSON.stringify({
    encrypt: Buffer.concat([iv, cipher.update(plain), cipher.final()]).toString('base64'),
  });
  const signature = hash('sha256', time + nonce + key + body);
  return [body, { 'x-lark-request-timestamp': time, 'x-lark-request-nonce': nonce, 'x-lark-signature': signature }];
}

export const eventOf = ({ approval_code, instance_code }, status: string, more = {}) => ({
  uuid: unique('ev'),
  token: LARK.LARK_VERIFICATION_TOKEN,
  type: 'event_callback',
  event: { type: 'approval_instance', approval_code, instance_code, status, operate_time: '1803950900000', ...more },
});

export class LarkStandIn extends StandIn {
  instances = [];
  deletedForms = new Set<string>();
  subscribed = new Set<string>();
  bearer = unique('t-');

  /** A pending instance, by default for 2027-03-08 and 03-09. */
  add(user_id: string, leave = {}, more = {}) {
    const value = {
      name: '연차',
      start: '2027-03-08T00:00:00+09:00',
      end: '2027-03-10T00:00:00+09:00',
      interval: 2,
      unit: 'DAY',
      ...leave,
    };
    const form = JSON.stringify([
      { type: 'input', value: 'doctor-of-the-applicant' },
      { type: 'leaveGroupV2', value },
    ]);
    const timeline = [{ type: 'START', user_id }];
    this.instances.push({
      instance_code: unique('I'),
      approval_code: 'LEAVE',
      status: 'PENDING',
      user_id,
      start_time: '1803950000000',
      end_time: '0',
      form,
      timeline,
      modified_instance_code: '',
      ...more,
    });
    return this.instances.at(-1);
  }

  decide(instance, status: string) {
    Object.assign(instance, { status, end_time: '1803950100000' });
    const type = { APPROVED: 'PASS', REJECTED: 'REJECT' }[status];
    if (type) instance.timeline.push({ type, user_id: 'M2001', comment: 'Release week' });
    return instance;
  }

  /** Two to a page. */
  private list(query: URLSearchParams): Reply {
    const [from, to, skip] = ['start_time', 'end_time', 'page_token'].map((name) => Number(query.get(name)));
    if (to - from > 36e6) return refusal(1390001);
    const codes = this.instances
      .filter(
        ({ approval_code, start_time }) =>
          approval_code === query.get('approval_code') && start_time >= from && start_time <= to,
      )
      .map(({ instance_code }) => instance_code);
    return success({
      instance_code_list: codes.slice(skip, skip + 2),
      has_more: codes.length > skip + 2,
      page_token: String(skip + 2),
    });
  }

  protected answer({ url, headers, json }: Asked): Reply {
    if (url.pathname === '/open-apis/auth/v3/tenant_access_token/internal')
      return json.app_secret === LARK.LARK_APP_SECRET
        ? [200, { code: 0, tenant_access_token: this.bearer, expire: 7200 }]
        : [200, { code: 10014 }];
    if (headers.authorization !== `Bearer ${this.bearer}`) return refusal(99991663);
    const [, things, code] = /^\/open-apis\/approval\/v4\/(\w+)\/?([^/]*)/.exec(url.pathname) ?? [];
    if (this.deletedForms.has(code || url.searchParams.get('approval_code'))) return refusal(1390002);
    if (things === 'approvals')
      return this.subscribed.has(code) ? refusal(1390007) : (this.subscribed.add(code), success());
    if (!code) return this.list(url.searchParams);
    const instance = this.instances.find(({ instance_code }) => instance_code === (json.instance_code ?? code));
    if (!instance) return refusal(1390003);
    if (code !== 'cancel') return success(instance);
    if (json.user_id !== instance.user_id || url.searchParams.get('user_id_type') !== 'user_id')
      return refusal(1390001);
    instance.status = instance.status === 'APPROVED' ? 'PENDING' : 'CANCELED';
    return success();
  }
}
