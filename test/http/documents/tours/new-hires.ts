export default async function tour(api) {
  const region = { region: 'KR' };
  await api.ok('put /v1/new-hires/{region}', region, { from: '2027-01-01', accrual: 'kr-hire-date' });
  await api.ok('get /v1/new-hires');
  await api.ok('get /v1/new-hires/{region}', region);
  await api.ok('delete /v1/new-hires/{region}', region);
  await api.ok('get /v1/employees-without-leave');
}
