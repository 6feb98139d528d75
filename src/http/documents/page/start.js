/* global SwaggerUIBundle */
// Without `validatorUrl: null`, Swagger UI may send the document's address to swagger.io.
SwaggerUIBundle({ url: '/openapi.json', dom_id: '#api', deepLinking: true, validatorUrl: null });
