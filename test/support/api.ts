// The HTTP API as a caller sees it, with shorthands for the steps that most tests take.
import supertest from 'supertest';
import { unique } from './machine.js';

export const ADMIN_KEY = 'admin-key-for-tests-0123456789abcdef';

export interface CallOptions {
  /** Null sends none. */
  key?: string | null;
  headers?: Record<string, string>;
}

export class Api {
  constructor(public url = '') {}

  /** An object is sent as JSON, and text or bytes as they are. Chain `.expect(status)`. */
  call(method: string, path: string, body?, { key = ADMIN_KEY, headers = {} }: CallOptions = {}): supertest.Test {
    if (!this.url) throw new Error('The service has not started');
    const request = supertest(this.url)[method.toLowerCase()](path);
    if (key) request.set('Authorization', `Bearer ${key}`);
    if (body !== undefined) request.type('json');
    request.set(headers);
    if (Buffer.isBuffer(body)) request.serialize((bytes) => bytes);
    return body === undefined ? request : request.send(body);
  }

  /** The body of an answer that must have this status. */
  async expect(status: number, method: string, path: string, body?, options?: CallOptions) {
    const response = await this.call(method, path, body, options);
    if (response.status !== status)
      throw new Error(`${method} ${path} gave ${response.status}, not ${status}: ${response.text}`);
    return response.body;
  }

  get(path: string, options?: CallOptions) {
    return this.expect(200, 'GET', path, undefined, options);
  }

  /** Every page. */
  async list(path: string, options?: CallOptions) {
    const items = [];
    for (let cursor = ''; ;) {
      const page = await this.get(`${path}${path.includes('?') ? '&' : '?'}limit=1000&cursor=${cursor}`, options);
      items.push(...page.items);
      if (page.next === null || page.items.length === 0) return items;
      cursor = page.next;
    }
  }

  permit(employeeId: string, name: string, body) {
    return this.call(
      'PUT',
      `/v1/employees/${encodeURIComponent(employeeId)}/permits/${encodeURIComponent(name)}`,
      body,
    );
  }

  /** A new employee with annual leave for 2027. */
  async employee(days = 15) {
    const employeeId = unique('E');
    await this.permit(employeeId, '2027', { days, year: 2027 }).expect(201);
    return employeeId;
  }

  submit(employeeId: string, startDate: string, endDate = startDate, more = {}, options?: CallOptions) {
    return this.call(
      'POST',
      '/v1/leave-plans',
      { employeeId, leaveType: 'Annual', startDate, endDate, ...more },
      options,
    );
  }

  /** Three days, 2027-03-08 to 03-10, of a new employee. By default InApproval. */
  async plan(more: object = { approvalId: unique('D') }) {
    return (await this.submit(await this.employee(), '2027-03-08', '2027-03-10', more).expect(201)).body;
  }

  /** Submits with a document, and approves it. Gives the plan as it was submitted. */
  async approved(employeeId: string, startDate: string, endDate = startDate, more = {}) {
    const { body: plan } = await this.submit(employeeId, startDate, endDate, {
      approvalId: unique('D'),
      ...more,
    }).expect(201);
    expect(await this.decide(plan.approvalId, 'Approved')).toBe('applied');
    return plan;
  }

  /** The document's messages that wait for a plan or a person. */
  async held(documentId: string) {
    const messages = await this.list(`/v1/approval-events?documentId=${documentId}`);
    return messages.filter(({ outcome }) => ['parked', 'conflict', 'invalid'].includes(outcome));
  }

  /** Gives the outcome. */
  async decide(documentId: string, status: string, more = {}) {
    return (await this.expect(200, 'POST', '/v1/approval-events', { documentId, status, ...more })).outcome;
  }

  async balance(employeeId: string, on = '2027-06-01', leaveType = 'Annual') {
    const { items } = await this.get(`/v1/employees/${encodeURIComponent(employeeId)}/balances?on=${on}`);
    return items.find((item) => item.leaveType === leaveType);
  }

  async key(role: string, employeeId?: string) {
    return (await this.expect(201, 'POST', '/v1/api-keys', { name: role, role, employeeId })).key;
  }
}
