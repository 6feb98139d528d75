export default async function tour(api, service) {
  const employeeId = await service.employee(3);
  const whom = { employeeIds: [employeeId] };
  const year = { endedFrom: '2027-01-01', endedTo: '2027-12-31' };
  const before = service.now;
  await api.ok('get /v1/employees/{employeeId}/leave-limits', { employeeId });
  await api.ok('post /v1/company-days', {}, { date: '2027-05-04', ...whom });
  await api.ok('post /v1/company-days', {}, { date: '2027-05-05', ...whom });
  await api.ok('get /v1/absences', { from: '2027-05-01', to: '2027-05-31' });

  service.now = new Date('2027-07-02');
  await api.ok('get /v1/leave-notices/due');
  await api.ok('get /v1/leave-notices/windows');
  const { items } = await api.ok('post /v1/leave-notices', {}, { step: 'first', ...whom });
  await api.ok('get /v1/leave-notices/{id}', items[0].notice);
  await api.ok('post /v1/leave-notices/{id}/acknowledge', items[0].notice, { signedOn: '2027-07-02' });
  await api.ok('get /v1/employees/{employeeId}/unplanned-leave', { employeeId });
  service.now = new Date('2027-10-29');
  await api.ok('put /v1/leave-notices/{id}/receipt', items[0].notice, { signedOn: '2027-07-03' });
  await api.ok(
    'post /v1/leave-notices',
    {},
    { step: 'second', choices: [{ employeeId, dates: ['2027-12-01'] }], ...whom },
  );
  await api.ok('get /v1/leave-notices', { employeeId });
  await api.ok('get /v1/leave-year');
  await api.ok('get /v1/year-end', year);
  await api.ok('post /v1/year-end', {}, { ...year, action: 'payout', ...whom });
  const leaver = await service.employee(3);
  await service.expect(200, 'PUT', `/v1/employees/${leaver}`, { hiredOn: '2027-01-01', lastWorkingDay: '2027-06-30' });
  await api.ok('post /v1/employees/{employeeId}/settlement', { employeeId: leaver }, {});
  for (const format of ['csv', 'xlsx'])
    await api.ok(`get /v1/exports/payouts.${format}`, { from: '2027-10-01', to: '2027-10-31' });
  service.now = before;
}
