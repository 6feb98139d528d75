import { z } from 'zod';
import { bearerToken, urlOf, whole } from './fields.js';

export const approvalSettings = {
  APPROVAL_CONNECTOR: z.string().optional(),
  APPROVAL_MAPPING: z.string().optional(),
  APPROVAL_HOOK_SECRET: bearerToken
    .min(32, 'must have 32 characters or more, such as from `openssl rand -hex 24`')
    .refine((secret) => !/[?#%\\]/.test(secret), 'must not contain ? # % or \\, as it is part of a URL')
    .optional(),
  APPROVAL_SIGNING_SECRET: z.string().optional(),
  APPROVAL_SERVICE_URL: urlOf('http', 'https').optional(),
  APPROVAL_SERVICE_TOKEN: bearerToken.optional(),
  APPROVAL_TIMEOUT_MS: whole(1, 120_000).default(5000),
  RECONCILE_AFTER_SECONDS: whole(1, 31_536_000).default(900),
};
