import { z } from 'zod';
import { StartError } from '../problem.js';
import { urlOf } from './fields.js';

export const signInSettings = {
  PUBLIC_URL: urlOf('https', 'http').optional(),
  OIDC_ISSUER: urlOf('https', 'http').optional(),
  OIDC_AUDIENCE: z.string().optional(),
  OIDC_ROLE_CLAIM: z.string().default('leavebook_role'),
  OIDC_EMPLOYEE_CLAIM: z.string().default('employee_id'),
};

export function checkSignInSettings(given: z.output<z.ZodObject<typeof signInSettings>>): void {
  if (!given.OIDC_ISSUER !== !given.OIDC_AUDIENCE)
    throw new StartError('Set both OIDC_ISSUER and OIDC_AUDIENCE, or neither');
}
