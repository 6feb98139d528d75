import { declareExchange, overHttp, overRabbitmq } from './announcers.js';
import { createApprovalService } from './service.js';

const { AMQP_URL, APPROVAL_EXCHANGE, APPROVAL_SERVICE_TOKEN, LEAVEBOOK_URL, LEAVEBOOK_API_KEY, HOST, PORT } =
  process.env;
if (!AMQP_URL && !LEAVEBOOK_API_KEY) {
  console.error('Set AMQP_URL, or LEAVEBOOK_API_KEY to send decisions over HTTP.');
  process.exit(1);
}

const exchange = APPROVAL_EXCHANGE || 'approval.events';
if (AMQP_URL) await declareExchange(AMQP_URL, exchange);
const announce = AMQP_URL
  ? overRabbitmq(AMQP_URL, exchange)
  : overHttp(LEAVEBOOK_URL || 'http://127.0.0.1:3000', LEAVEBOOK_API_KEY);
const host = HOST || '127.0.0.1';
const port = Number(PORT || 4000);
createApprovalService({ token: APPROVAL_SERVICE_TOKEN, announce }).listen(port, host, (error) => {
  if (error) throw error;
  console.log(`Approve or reject at http://${host}:${port}`);
});
