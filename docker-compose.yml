# Leavebook on PostgreSQL and RabbitMQ. Every port is bound to loopback.
#
#   echo "ADMIN_API_KEY=$(openssl rand -hex 24)" >> .env
#   docker compose up --build
name: leavebook

x-amqp-url: &amqp-url amqp://leavebook:${RABBITMQ_PASSWORD:-leavebook}@rabbitmq:5672

services:
  leavebook:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    # Every other setting comes from here: the connector's, the hook's, sign-in's and PUBLIC_URL.
    env_file:
      - path: .env
        required: false
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      DATABASE_URL: postgresql://leavebook:${POSTGRES_PASSWORD:-leavebook}@postgres:5432/leavebook
      AMQP_URL: *amqp-url
      ADMIN_API_KEY: ${ADMIN_API_KEY:?Put a key of 32 characters or more in .env, such as from `openssl rand -hex 24`}
      REGION: ${REGION:-KR}
      APPROVAL_SERVICE_URL: ${APPROVAL_SERVICE_URL:-}
      APPROVAL_SERVICE_TOKEN: ${APPROVAL_SERVICE_TOKEN:-}
      # This broker is Leavebook's own, so Leavebook makes the exchange.
      APPROVAL_EXCHANGE_TYPE: ${APPROVAL_EXCHANGE_TYPE:-topic}
    volumes:
      # For APPROVAL_MAPPING=/connect/mapping.json or APPROVAL_CONNECTOR=/connect/mine.mjs.
      - ./connect:/connect:ro
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    depends_on:
      postgres:
        condition: service_healthy
      rabbitmq:
        condition: service_healthy

  postgres:
    image: postgres:17.12
    restart: unless-stopped
    environment:
      POSTGRES_USER: leavebook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-leavebook}
      POSTGRES_DB: leavebook
    ports:
      - 127.0.0.1:5432:5432
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that runs during the first set-up listens on its socket only.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, leavebook]
      interval: 5s
      retries: 12

  rabbitmq:
    image: rabbitmq:4.4-management
    restart: unless-stopped
    # RabbitMQ files its data under the host name, so a new name would start it empty.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: leavebook
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:-leavebook}
    ports:
      - 127.0.0.1:5672:5672
      - 127.0.0.1:15672:15672
    volumes:
      - rabbitmq:/var/lib/rabbitmq
    healthcheck:
      # Not rabbitmq-diagnostics: run as root during the first start, it can write a cookie that the server cannot read.
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/5672']
      interval: 5s
      retries: 24

  # See examples/approval-service.
  approval-service:
    profiles: [approval]
    build: .
    command: [node, examples/approval-service/main.js]
    init: true
    environment:
      PORT: 4000
      AMQP_URL: *amqp-url
      APPROVAL_EXCHANGE: ${APPROVAL_EXCHANGE:-}
      APPROVAL_SERVICE_TOKEN: ${APPROVAL_SERVICE_TOKEN:-}
    ports:
      - 127.0.0.1:4000:4000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000').then((answer) => process.exit(answer.ok ? 0 : 1))"]
    depends_on:
      rabbitmq:
        condition: service_healthy

volumes:
  postgres:
  rabbitmq:
