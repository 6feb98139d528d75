/* global SwaggerUIBundle, location */
// Without `validatorUrl: null`, Swagger UI may send the document's address to swagger.io.
SwaggerUIBundle({
  url: new URL('openapi.json', location.href).href,
  dom_id: '#api',
  deepLinking: true,
  // Of a long list it draws only what is in view, so the browser's own search misses the rest.
  filter: true,
  validatorUrl: null,
});
