const escape = (value) => String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const describeFields = (fields) =>
  Object.entries(fields ?? {})
    .filter(([, value]) => value !== null && typeof value !== 'object')
    .map(([name, value]) => `${escape(name)}: <b>${escape(value)}</b>`)
    .join('<br>');

const decisionForm = (documentId) => `
  <form method="post" action="/decisions/${escape(documentId)}">
    <button name="status" value="Approved">Approve</button>
  </form>
  <form method="post" action="/decisions/${escape(documentId)}">
    <input name="rejectReason" aria-label="Reason for rejecting" placeholder="Reason">
    <button name="status" value="Rejected">Reject</button>
  </form>`;

const row = ({ documentId, kind, employeeId, fields, status }) => `
  <tr>
    <td>${escape(documentId)}<br>${escape(kind)}</td>
    <td>${escape(employeeId)}</td>
    <td>${describeFields(fields)}</td>
    <td>${status === 'InProgress' ? decisionForm(documentId) : escape(status)}</td>
  </tr>`;

const table = (documents) =>
  `<table><tr><th>Document<th>Employee<th>Request<th>Decision</tr>${documents.map(row).join('')}</table>`;

export const renderPage = (documents) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Example approval service</title>
<style>
  body { font: 15px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 60rem; padding: 0 1rem }
  table { border-collapse: collapse; width: 100% }
  th, td { border-bottom: 1px solid #ccc; padding: .6rem; text-align: left; vertical-align: top }
  form { margin-bottom: .4rem }
</style>
<h1>Example approval service</h1>
${documents.length > 0 ? table(documents) : '<p>No documents yet. Submit a plan to Leavebook with <code>"requestApproval": true</code>, then reload.</p>'}
</html>`;
