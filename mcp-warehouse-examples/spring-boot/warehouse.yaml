reload: 1s
warehouses:
  sales:
    about: Orders of each tenant.
    policy:
      schemas: [analytics]
      tenant: {column: tenant_id}
      columns:
        analytics.orders.email: {mask: redact, unless_scope: "pii:read"}
  hr:
    about: Teams and their sizes.
    policy:
      schemas: [people]
