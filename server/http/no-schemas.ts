import type { FastifyServerOptions } from 'fastify';

const none = (): never => {
  throw new Error('No route has a schema.');
};

/** Fastify's own schema compilers would take a tenth of the server's start to load. */
export const NO_SCHEMAS: FastifyServerOptions['schemaController'] = {
  compilersFactory: { buildValidator: none, buildSerializer: none },
};
