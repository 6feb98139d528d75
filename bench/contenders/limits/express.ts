// The limit for submissions: read the body, validate it and answer, with no database.
import { randomUUID } from 'node:crypto';
import { Router } from 'express';
import { serve } from '../plumbing.js';
import { shown, submissionSchema } from '../shapes.js';

serve(
  Router().post('/v1/leave-plans', (request, response) => {
    const input = submissionSchema.parse(request.body);
    const dates = { startDate: new Date(input.startDate), endDate: new Date(input.endDate), createdAt: new Date() };
    const state = { status: 'InApproval', version: 1, leaveDays: 1, approverId: null, approvedTime: null };
    response.status(201).json(shown({ id: randomUUID(), reason: null, ...input, ...dates, ...state }));
  }),
);
