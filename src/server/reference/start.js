// By default Swagger UI sends the document's address to a validator on another host.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#reference", validatorUrl: null, deepLinking: true });
