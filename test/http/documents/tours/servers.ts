export default async (api) => {
  await api.get('/v1/progress');
  await api.expect(204, 'DELETE', '/v1/events/broker');
};
