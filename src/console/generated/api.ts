interface Schemas {
LeavePlan: {
"id": string;
"employeeId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null);
"skipDates": (string)[];
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[];
"replaces": (string | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"eventDate"?: (string | null);
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null)
};
HistoryEntry: {
"version": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"at": string;
"cause": string;
"because": {
"code": ("caller" | "message" | "applied-message" | "approval-service" | "draft-refused" | "draft-expired" | "change-approved" | "cancel-request-approved" | "holiday-change" | "holiday-update" | "schedule-change" | "accrual-after-change" | "accrual-run" | "daily-accrual" | "attendance" | "carry-over" | "overtime" | "company-day" | "leave-notice" | "year-end");
"by"?: string;
"imported"?: true;
"ref"?: string
};
"dates": ((string)[] | null);
"reason"?: (string | null)
};
TripPlan: {
"id": string;
"employeeId": string;
"startDate": string;
"endDate": string;
"destination": string;
"tripDays": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null)
};
OvertimePlan: {
"id": string;
"employeeId": string;
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes": number;
"compensation": ("pay" | "leave");
"hours": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null)
};
CancelRequest: {
"id": string;
"employeeId": string;
"planId": string;
"startDate": string;
"endDate": string;
"dates": ((string)[] | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null)
};
ApprovalEvent: {
"id": string;
"documentId": (string | null);
"status": (string | null);
"outcome": ("applied" | "duplicate" | "ignored" | "parked" | "conflict" | "invalid" | "dismissed");
"code": (string | null);
"reason": (string | null);
"finding": (({
"code": string
} & Record<string, unknown>) | null);
"lastProblem": (({
"code": string;
"detail": string;
"at": string
} & Record<string, unknown>) | null);
"overtakenBy": (string | null);
"overtakenWith": ({
"status": (string | null);
"occurredAt": (string | null);
"receivedAt": string
} | null);
"plan": (({
"kind": string
} & Record<string, unknown>) | null);
"occurredAt": (string | null);
"deliveries": number;
"receivedAt": string;
"planId": (string | null);
"planKind": (string | null);
"body": string;
"bodyBytes": number;
"bodyBase64"?: string
};
Employee: {
"employeeId": string;
"name": (string | null);
"team": (string | null);
"aliases"?: (string)[];
"leads": (string)[];
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean;
"schedules": ({
"from": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean
})[];
"earlierEmployments": ({
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null)
})[]
};
Team: {
"name": string
};
Balance: {
"leaveType": string;
"granted": number;
"reserved": number;
"used": number;
"available": number;
"hours": {
"granted": number;
"reserved": number;
"used": number;
"available": number
};
"advanced": number;
"overdrawn": number;
"dayHours": number;
"permits": ({
"name": string;
"validFrom": string;
"validTo": string;
"origin": ("manual" | "yearly" | "monthly" | "last-monthly" | "carry-over" | "overtime");
"basis": ({
"earnedFrom": string;
"earnedTo": string;
"seniority": {
"years": number;
"days": number
};
"attendance"?: {
"rule": ("full" | "pro-rata" | "by-month");
"scheduled": (number | null);
"excluded": number;
"absent": number;
"days": number
};
"hours": {
"total": number;
"roundedUp": boolean;
"parts"?: ({
"from": string;
"to": string;
"weeklyHours": number;
"hoursADay": number
})[]
}
} | null);
"kept": boolean;
"granted": number;
"reserved": number;
"used": number;
"available": number;
"hours": {
"granted": number;
"reserved": number;
"used": number;
"available": number
};
"charges": ({
"planId": string;
"days": number;
"hours": number
})[]
})[]
};
LedgerEntry: {
"at": string;
"kind": ("grant" | "correction" | "payout" | "lapse" | "carry" | "reservation" | "use" | "return");
"leaveType": string;
"needsBalance": boolean;
"days": number;
"change": number;
"hours": number;
"available": (number | null);
"permit": (string | null);
"planId": (string | null);
"startDate": (string | null);
"endDate": (string | null);
"dates": ((string)[] | null);
"cause": string;
"because": {
"code": ("caller" | "message" | "applied-message" | "approval-service" | "draft-refused" | "draft-expired" | "change-approved" | "cancel-request-approved" | "holiday-change" | "holiday-update" | "schedule-change" | "accrual-after-change" | "accrual-run" | "daily-accrual" | "attendance" | "carry-over" | "overtime" | "company-day" | "leave-notice" | "year-end");
"by"?: string;
"imported"?: true;
"ref"?: string
};
"reason"?: (string | null);
"note"?: (({
"code": "valid";
"from": string;
"to": string
} | {
"code": "type-changed";
"leaveType": string
} | {
"code": ("carried-to" | "carried-from" | "carry-taken-back");
"permit": string
} | {
"code": "used-before";
"through": (string | null)
} | {
"code": ("from-file" | "repriced" | "derived-early" | "new-rules")
}) | null)
};
Overdraft: {
"employeeId": string;
"leaveType": string;
"days": number;
"hours": number;
"since": string;
"repaidOn": (string | null)
};
Permit: {
"employeeId": string;
"leaveType": string;
"name": string;
"validFrom": string;
"validTo": string;
"days": number;
"granted": number;
"grantedHours": number;
"used": (number | null);
"usedThrough": (string | null);
"imported": boolean;
"endedOn": (string | null);
"origin": ("manual" | "yearly" | "monthly" | "last-monthly" | "carry-over" | "overtime");
"basis": ({
"earnedFrom": string;
"earnedTo": string;
"seniority": {
"years": number;
"days": number
};
"attendance"?: {
"rule": ("full" | "pro-rata" | "by-month");
"scheduled": (number | null);
"excluded": number;
"absent": number;
"days": number
};
"hours": {
"total": number;
"roundedUp": boolean;
"parts"?: ({
"from": string;
"to": string;
"weeklyHours": number;
"hoursADay": number
})[]
}
} | null);
"kept": boolean
};
KeptEntry: {
"employeeId": string;
"name": string;
"validFrom": string;
"validTo": string;
"days": number;
"corrected": number;
"newDays": number;
"basis": {
"earnedFrom": string;
"earnedTo": string;
"seniority": {
"years": number;
"days": number
};
"attendance"?: {
"rule": ("full" | "pro-rata" | "by-month");
"scheduled": (number | null);
"excluded": number;
"absent": number;
"days": number
};
"hours": {
"total": number;
"roundedUp": boolean;
"parts"?: ({
"from": string;
"to": string;
"weeklyHours": number;
"hoursADay": number
})[]
}
}
};
Holiday: {
"date": string;
"name": string;
"part": ("am" | "pm" | null);
"source": ("public" | "company")
};
LeaveType: {
"name": string;
"needsBalance": boolean;
"counts": ("working-days" | "calendar-days");
"labels": (string)[];
"attendance": ("attended" | "excluded" | "absent");
"confidential": boolean;
"advanceDays": number;
"limits": ({
"days": number;
"per": ("month" | "year" | "event");
"pieces"?: number
})[]
};
LeaveLimit: {
"leaveType": string;
"per": ("month" | "year" | "event");
"days": number;
"taken": number;
"available": number;
"piecesLeft": (number | null);
"until": (string | null);
"eventDate": (string | null)
};
Absence: {
"employeeId": string;
"leaveType": string;
"days": number;
"hours": number
};
DueEntry: {
"employeeId": string;
"name": (string | null);
"team": (string | null);
"validTo": string;
"covers": ("ordinary" | "first-monthly" | "last-monthly");
"days": number;
"hours": number;
"reserved": number;
"step": ("first" | "second");
"from": string;
"until": string
};
Window: {
"step": ("first" | "second");
"until": string;
"employees": number
};
LeaveNotice: {
"id": string;
"employeeId": string;
"step": ("first" | "second");
"covers": ("ordinary" | "first-monthly" | "last-monthly");
"validTo": string;
"validFrom": string;
"granted": number;
"used": number;
"reserved": number;
"days": number;
"hours": number;
"replyBy": (string | null);
"dates": ({
"date": string;
"part": ("am" | null)
})[];
"issuedOn": string;
"issuedAt": string;
"acknowledgedAt": (string | null);
"issuedBy": string;
"recordedBy": (string | null);
"letter": {
"title": string;
"facts": ({
"label": string;
"value": string
})[];
"paragraphs": (string)[];
"closing": (string)[]
}
};
YearEndEntry: {
"employeeId": string;
"name": (string | null);
"team": (string | null);
"validTo": string;
"covers": ("ordinary" | "first-monthly" | "last-monthly");
"days": number;
"hours": number;
"reserved": number;
"notices": ({
"id": string;
"step": ("first" | "second");
"issuedOn": string;
"acknowledgedAt": (string | null)
})[];
"noticesInTime": (boolean | null)
};
Event: {
"specversion": "1.0";
"id": string;
"source": "leavebook";
"type": string;
"subject": string;
"time": string;
"datacontenttype": "application/json";
"data": Record<string, unknown>
};
CalendarFeed: {
"id": string;
"employeeId": (string | null);
"team": (string | null);
"createdAt": string
};
ApprovalCall: {
"id": string;
"planId": (string | null);
"planKind": (string | null);
"action": ("create" | "recheck" | "withdraw" | "reconcile" | "fetch" | "read" | "discover" | "prepare");
"documentId": (string | null);
"attempts": number;
"lastError": (string | null);
"failure": (({
"code": string
} & Record<string, unknown>) | null);
"dismissible": boolean;
"nextAttemptAt": string;
"createdAt": string
};
ApiKey: {
"id": string;
"name": string;
"role": ("admin" | "hr" | "service" | "approval-source" | "reader" | "employee");
"employeeId": (string | null);
"createdAt": string
};
TeamAbsence: {
"employeeId": string;
"name": (string | null);
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null)
};
Progres: {
"id": string;
"work": ("accrual" | "carry-over" | "holiday-change" | "company-day" | "notices" | "year-end" | "import" | "audit");
"done": number;
"total": number;
"startedAt": string
};
Problem: ({
"type": string;
"title": string;
"status": number;
"code": ("invalid-request" | "unauthenticated" | "forbidden" | "not-found" | "overlap" | "approval-id-taken" | "wrong-status" | "permit-in-use" | "change-pending" | "overtaken" | "alias-taken" | "label-taken" | "cursor-expired" | "stale-version" | "too-large" | "unsupported-media-type" | "insufficient-balance" | "leave-days-mismatch" | "no-working-days" | "unknown-employee" | "unknown-leave-type" | "not-employed" | "calendar-not-covered" | "weekly-limit" | "type-limit" | "not-overtime" | "not-due" | "no-approval-service" | "idempotency-key-reused" | "invalid-file" | "rate-limited" | "internal" | "unavailable");
"detail": string;
"errors"?: ({
"message": string;
"code"?: string;
"path"?: string;
"row"?: (number | null);
"column"?: (string | null)
})[];
"planId"?: string;
"requested"?: number;
"available"?: number;
"expected"?: number
} & Record<string, unknown>)
}
export interface Routes {
get: {
"/v1/leave-plans": {
params: {
"employeeId"?: string | null;
"approvalId"?: string | null;
"targetId"?: string | null;
"status"?: ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled") | null;
"team"?: string | null;
"from"?: string | null;
"to"?: string | null;
"order"?: ("oldest" | "newest") | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["LeavePlan"])[];
"next": (string | null)
})
};
"/v1/leave-plans/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["LeavePlan"])
};
"/v1/leave-plans/{id}/history": {
params: {
"id": string;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["HistoryEntry"])[];
"next": (string | null)
})
};
"/v1/trip-plans": {
params: {
"employeeId"?: string | null;
"approvalId"?: string | null;
"targetId"?: string | null;
"status"?: ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled") | null;
"team"?: string | null;
"from"?: string | null;
"to"?: string | null;
"order"?: ("oldest" | "newest") | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["TripPlan"])[];
"next": (string | null)
})
};
"/v1/trip-plans/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["TripPlan"])
};
"/v1/trip-plans/{id}/history": {
params: {
"id": string;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["HistoryEntry"])[];
"next": (string | null)
})
};
"/v1/overtime-plans": {
params: {
"employeeId"?: string | null;
"approvalId"?: string | null;
"targetId"?: string | null;
"status"?: ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled") | null;
"team"?: string | null;
"from"?: string | null;
"to"?: string | null;
"order"?: ("oldest" | "newest") | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["OvertimePlan"])[];
"next": (string | null)
})
};
"/v1/overtime-plans/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["OvertimePlan"])
};
"/v1/overtime-plans/{id}/history": {
params: {
"id": string;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["HistoryEntry"])[];
"next": (string | null)
})
};
"/v1/cancel-requests": {
params: {
"employeeId"?: string | null;
"approvalId"?: string | null;
"targetId"?: string | null;
"status"?: ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled") | null;
"team"?: string | null;
"from"?: string | null;
"to"?: string | null;
"order"?: ("oldest" | "newest") | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["CancelRequest"])[];
"next": (string | null)
})
};
"/v1/cancel-requests/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["CancelRequest"])
};
"/v1/cancel-requests/{id}/history": {
params: {
"id": string;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["HistoryEntry"])[];
"next": (string | null)
})
};
"/v1/approval-events": {
params: {
"outcome"?: ("applied" | "duplicate" | "ignored" | "parked" | "conflict" | "invalid" | "dismissed") | null;
"documentId"?: string | null;
"refused"?: boolean | null;
"receivedBefore"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["ApprovalEvent"])[];
"next": (string | null)
})
};
"/v1/approval-events/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["ApprovalEvent"])
};
"/v1/employees/{employeeId}": {
params: {
"employeeId": string
};
body: Record<string, never>;
answer: (Schemas["Employee"])
};
"/v1/employees": {
params: {
"search"?: string | null;
"team"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Employee"])[];
"next": (string | null)
})
};
"/v1/teams": {
params: {
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Team"])[];
"next": (string | null)
})
};
"/v1/employees/{employeeId}/balances": {
params: {
"employeeId": string;
"on"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Balance"])[];
"next": (string | null)
})
};
"/v1/employees/{employeeId}/ledger": {
params: {
"employeeId": string;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["LedgerEntry"])[];
"next": (string | null)
})
};
"/v1/overdrafts": {
params: {
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Overdraft"])[];
"next": (string | null)
})
};
"/v1/employees/{employeeId}/permits": {
params: {
"employeeId": string;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Permit"])[];
"next": (string | null)
})
};
"/v1/employees/{employeeId}/entitlement": {
params: {
"employeeId": string;
"on"?: string | null
};
body: Record<string, never>;
answer: ({
"on": string;
"hireDateBasis": number;
"fiscalYearBasis": number;
"used": number;
"paidOut": number;
"left": number;
"advanced": number;
"topUp": number;
"owed": number;
"owedHours": number
})
};
"/v1/accruals/kept": {
params: {
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["KeptEntry"])[];
"next": (string | null)
})
};
"/v1/holidays": {
params: {
"region"?: string | null;
"year"?: number | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Holiday"])[];
"next": (string | null)
})
};
"/v1/leave-types": {
params: {
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["LeaveType"])[];
"next": (string | null)
})
};
"/v1/employees/{employeeId}/leave-limits": {
params: {
"employeeId": string;
"on"?: string | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["LeaveLimit"])[];
"next": (string | null)
})
};
"/v1/absences": {
params: {
"from": string;
"to": string;
"employeeId"?: string | null;
"team"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Absence"])[];
"next": (string | null)
})
};
"/v1/leave-notices/due": {
params: {
"on"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["DueEntry"])[];
"next": (string | null)
})
};
"/v1/leave-notices/windows": {
params: {
"on"?: string | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Window"])[];
"next": (string | null)
})
};
"/v1/leave-notices": {
params: {
"employeeId"?: string | null;
"step"?: ("first" | "second") | null;
"issuedOn"?: string | null;
"acknowledged"?: boolean | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["LeaveNotice"])[];
"next": (string | null)
})
};
"/v1/leave-notices/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["LeaveNotice"])
};
"/v1/year-end": {
params: {
"endedFrom": string;
"endedTo": string;
"leaveType"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["YearEndEntry"])[];
"next": (string | null)
})
};
"/v1/events": {
params: {
"cursor"?: string | null;
"limit"?: number | null;
"type"?: string | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["Event"])[];
"next": string;
"caughtUp": boolean
})
};
"/v1/exports/employees.csv": {
params: {
"headers"?: ("en" | "ko") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/employees.xlsx": {
params: {
"headers"?: ("en" | "ko") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/permits.csv": {
params: {
"headers"?: ("en" | "ko") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/permits.xlsx": {
params: {
"headers"?: ("en" | "ko") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/balances.csv": {
params: {
"headers"?: ("en" | "ko") | null;
"on"?: string | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/balances.xlsx": {
params: {
"headers"?: ("en" | "ko") | null;
"on"?: string | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/leave-plans.csv": {
params: {
"headers"?: ("en" | "ko") | null;
"from"?: string | null;
"to"?: string | null;
"status"?: ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/leave-plans.xlsx": {
params: {
"headers"?: ("en" | "ko") | null;
"from"?: string | null;
"to"?: string | null;
"status"?: ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/absences.csv": {
params: {
"headers"?: ("en" | "ko") | null;
"from": string;
"to": string
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/absences.xlsx": {
params: {
"headers"?: ("en" | "ko") | null;
"from": string;
"to": string
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/holidays.csv": {
params: {
"headers"?: ("en" | "ko") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/exports/holidays.xlsx": {
params: {
"headers"?: ("en" | "ko") | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/calendar-feeds": {
params: {
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["CalendarFeed"])[];
"next": (string | null)
})
};
"/calendars/{secret}.ics": {
params: {
"secret": string
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/approval-calls": {
params: {
"failing"?: ("true" | "false") | null;
"planId"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["ApprovalCall"])[];
"next": (string | null)
})
};
"/v1/api-keys": {
params: {
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["ApiKey"])[];
"next": (string | null)
})
};
"/v1/me": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"name": string;
"role": ("admin" | "hr" | "service" | "approval-source" | "reader" | "employee");
"employeeId": (string | null);
"may": (("read" | "read-all" | "request" | "keep-records" | "read-payroll" | "send-messages" | "manage" | "monitor" | "administer"))[];
"employeeName": (string | null);
"team": (string | null);
"leads": (string)[];
"viaSession": boolean;
"today": string;
"region": string;
"timeZone": string;
"canRequestApproval": boolean
})
};
"/auth/methods": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"company": boolean
})
};
"/auth/login": {
params: Record<string, never>;
body: Record<string, never>;
answer: (never)
};
"/auth/callback": {
params: {
"code"?: string | null;
"state"?: string | null;
"iss"?: string | null;
"error"?: string | null
};
body: Record<string, never>;
answer: (never)
};
"/v1/team-absences": {
params: {
"from": string;
"to": string;
"team"?: string | null;
"cursor"?: string | null;
"limit"?: number | null
};
body: Record<string, never>;
answer: ({
"items": (Schemas["TeamAbsence"])[];
"next": (string | null)
})
};
"/healthz": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"status": "ok"
})
};
"/readyz": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"database": ("up" | "down");
"broker": ("up" | "down" | "off")
})
};
"/metrics": {
params: Record<string, never>;
body: Record<string, never>;
answer: (undefined)
};
"/v1/status": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"database": ("up" | "down");
"broker": ("up" | "down" | "off");
"held": {
"parked": number;
"conflict": number;
"invalid": number
};
"parkedIsUsual": boolean;
"outboxPending": number;
"outboxOldestSeconds": number;
"inApprovalOldestSeconds": number;
"jobs": ({
"kind": string;
"failing": number;
"overdue": number
})[]
})
};
"/v1/progress": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"items": (Schemas["Progres"])[]
})
};
"/v1/audit": {
params: Record<string, never>;
body: Record<string, never>;
answer: ({
"ok": boolean;
"problems": (string)[]
})
};
"/v1/backup": {
params: Record<string, never>;
body: Record<string, never>;
answer: (undefined)
}
};
post: {
"/v1/leave-plans": {
params: Record<string, never>;
body: {
"employeeId": string;
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null);
"leaveType": string;
"startDate": string;
"endDate": string;
"part"?: ("am" | "pm" | null);
"startPart"?: ("pm" | null);
"endPart"?: ("am" | null);
"startTime"?: (string | null);
"endTime"?: (string | null);
"skipDates"?: ((string)[] | null);
"leaveDays"?: (number | null);
"leaveHours"?: (number | null);
"eventDate"?: (string | null);
"replaces"?: (string | null)
};
answer: (Schemas["LeavePlan"])
};
"/v1/leave-plans/preview": {
params: Record<string, never>;
body: {
"employeeId": string;
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null);
"leaveType": string;
"startDate": string;
"endDate": string;
"part"?: ("am" | "pm" | null);
"startPart"?: ("pm" | null);
"endPart"?: ("am" | null);
"startTime"?: (string | null);
"endTime"?: (string | null);
"skipDates"?: ((string)[] | null);
"leaveDays"?: (number | null);
"leaveHours"?: (number | null);
"eventDate"?: (string | null);
"replaces"?: (string | null)
};
answer: ({
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[]
})
};
"/v1/trip-plans": {
params: Record<string, never>;
body: {
"employeeId": string;
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null);
"startDate": string;
"endDate": string;
"destination": string
};
answer: (Schemas["TripPlan"])
};
"/v1/trip-plans/preview": {
params: Record<string, never>;
body: {
"employeeId": string;
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null);
"startDate": string;
"endDate": string;
"destination": string
};
answer: ({
"tripDays": number
})
};
"/v1/overtime-plans": {
params: Record<string, never>;
body: {
"employeeId": string;
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null);
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes"?: (number | null);
"compensation"?: ("pay" | "leave" | null)
};
answer: (Schemas["OvertimePlan"])
};
"/v1/overtime-plans/preview": {
params: Record<string, never>;
body: {
"employeeId": string;
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null);
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes"?: (number | null);
"compensation"?: ("pay" | "leave" | null)
};
answer: ({
"hours": number
})
};
"/v1/cancel-requests": {
params: Record<string, never>;
body: {
"planId": string;
"dates"?: ((string)[] | null);
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null)
};
answer: (Schemas["CancelRequest"])
};
"/v1/cancel-requests/preview": {
params: Record<string, never>;
body: {
"planId": string;
"dates"?: ((string)[] | null);
"approvalId"?: (string | null);
"requestApproval"?: (boolean | null);
"reason"?: (string | null)
};
answer: ({
"planId": string;
"dates": ((string)[] | null)
})
};
"/v1/approval-events": {
params: Record<string, never>;
body: ({
"documentId": (string | number);
"status": string;
"approverId"?: (string | number | null);
"rejectReason"?: (string | null);
"eventId"?: (string | number | null);
"occurredAt"?: ((string | number | (number)[]) | null);
"plan"?: (({
"kind": string;
"original"?: (string | number | null)
} & Record<string, unknown>) | null)
} & Record<string, unknown>);
answer: ({
"id": (string | null);
"outcome": ("applied" | "duplicate" | "ignored" | "parked" | "conflict" | "invalid" | "dismissed")
})
};
"/v1/approval-events/{id}/retry": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["ApprovalEvent"])
};
"/v1/approval-events/{id}/apply": {
params: {
"id": string
};
body: {
"force"?: (boolean | null)
};
answer: (Schemas["ApprovalEvent"])
};
"/v1/approval-events/{id}/dismiss": {
params: {
"id": string
};
body: {
"reason": string
};
answer: (Schemas["ApprovalEvent"])
};
"/v1/leave-plans/{id}/request-approval": {
params: {
"id": string
};
body: Record<string, never>;
answer: ({
"id": string;
"employeeId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null);
"skipDates": (string)[];
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[];
"replaces": (string | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"eventDate"?: (string | null);
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/leave-plans/{id}/approve": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null);
"skipDates": (string)[];
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[];
"replaces": (string | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"eventDate"?: (string | null);
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/leave-plans/{id}/reject": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null);
"skipDates": (string)[];
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[];
"replaces": (string | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"eventDate"?: (string | null);
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/leave-plans/{id}/cancel": {
params: {
"id": string
};
body: {
"reason"?: (string | null);
"dates"?: ((string)[] | null)
};
answer: ({
"id": string;
"employeeId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null);
"skipDates": (string)[];
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[];
"replaces": (string | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"eventDate"?: (string | null);
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/trip-plans/{id}/request-approval": {
params: {
"id": string
};
body: Record<string, never>;
answer: ({
"id": string;
"employeeId": string;
"startDate": string;
"endDate": string;
"destination": string;
"tripDays": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/trip-plans/{id}/approve": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"startDate": string;
"endDate": string;
"destination": string;
"tripDays": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/trip-plans/{id}/reject": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"startDate": string;
"endDate": string;
"destination": string;
"tripDays": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/trip-plans/{id}/cancel": {
params: {
"id": string
};
body: {
"reason"?: (string | null);
"dates"?: ((string)[] | null)
};
answer: ({
"id": string;
"employeeId": string;
"startDate": string;
"endDate": string;
"destination": string;
"tripDays": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/overtime-plans/{id}/request-approval": {
params: {
"id": string
};
body: Record<string, never>;
answer: ({
"id": string;
"employeeId": string;
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes": number;
"compensation": ("pay" | "leave");
"hours": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/overtime-plans/{id}/approve": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes": number;
"compensation": ("pay" | "leave");
"hours": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/overtime-plans/{id}/reject": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes": number;
"compensation": ("pay" | "leave");
"hours": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/overtime-plans/{id}/cancel": {
params: {
"id": string
};
body: {
"reason"?: (string | null);
"dates"?: ((string)[] | null)
};
answer: ({
"id": string;
"employeeId": string;
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes": number;
"compensation": ("pay" | "leave");
"hours": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/cancel-requests/{id}/request-approval": {
params: {
"id": string
};
body: Record<string, never>;
answer: ({
"id": string;
"employeeId": string;
"planId": string;
"startDate": string;
"endDate": string;
"dates": ((string)[] | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/cancel-requests/{id}/approve": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"planId": string;
"startDate": string;
"endDate": string;
"dates": ((string)[] | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/cancel-requests/{id}/reject": {
params: {
"id": string
};
body: {
"reason": string
};
answer: ({
"id": string;
"employeeId": string;
"planId": string;
"startDate": string;
"endDate": string;
"dates": ((string)[] | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/cancel-requests/{id}/cancel": {
params: {
"id": string
};
body: {
"reason"?: (string | null);
"dates"?: ((string)[] | null)
};
answer: ({
"id": string;
"employeeId": string;
"planId": string;
"startDate": string;
"endDate": string;
"dates": ((string)[] | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/employees/{employeeId}/rehire": {
params: {
"employeeId": string;
"dryRun"?: boolean | null
};
body: {
"hiredOn": string
};
answer: ({
"employeeId": string;
"name": (string | null);
"team": (string | null);
"aliases"?: (string)[];
"leads": (string)[];
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean;
"schedules": ({
"from": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean
})[];
"earlierEmployments": ({
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null)
})[];
"recounted"?: ({
"planId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"before": {
"leaveDays": number;
"leaveHours": number
};
"after": {
"leaveDays": number;
"leaveHours": number
}
})[];
"balances"?: ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[]
})
};
"/v1/employees/{employeeId}/permits/{name}/adjustments": {
params: {
"employeeId": string;
"name": string
};
body: {
"days": number;
"kind": ("correction" | "payout" | "lapse");
"reason": string
};
answer: (Schemas["Permit"])
};
"/v1/employees/{employeeId}/permits/{name}/recalculate": {
params: {
"employeeId": string;
"name": string
};
body: {
"undoCorrections"?: (boolean | null)
};
answer: (Schemas["Permit"])
};
"/v1/accruals/run": {
params: Record<string, never>;
body: {
"through"?: (string | null)
};
answer: ({
"created": number;
"updated": number;
"refused": ({
"employeeId": string;
"detail": string
})[]
})
};
"/v1/carry-overs": {
params: Record<string, never>;
body: {
"leaveType": string;
"endedFrom": string;
"endedTo": string;
"maxDays": number;
"months": number;
"dryRun"?: (boolean | null)
};
answer: ({
"items": ({
"employeeId": string;
"days": number;
"hours": number
})[];
"next": (string | null)
})
};
"/v1/company-days": {
params: Record<string, never>;
body: {
"date": string;
"leaveType"?: (string | null);
"part"?: ("am" | "pm" | null);
"reason"?: (string | null);
"team"?: (string | null);
"employeeIds"?: ((string)[] | null);
"dryRun"?: (boolean | null)
};
answer: ({
"items": ({
"employeeId": string;
"name": (string | null);
"team": (string | null);
"outcome": ("done" | "unchanged" | "refused");
"problem"?: ({
"code": string;
"detail": string
} & Record<string, unknown>);
"planId": (string | null)
})[];
"next": (string | null)
})
};
"/v1/leave-notices": {
params: Record<string, never>;
body: {
"step": ("first" | "second");
"employer"?: (string | null);
"choices"?: (({
"employeeId": string;
"validTo"?: (string | null);
"dates": (string)[]
})[] | null);
"team"?: (string | null);
"employeeIds"?: ((string)[] | null);
"dryRun"?: (boolean | null)
};
answer: ({
"items": ({
"employeeId": string;
"name": (string | null);
"team": (string | null);
"outcome": ("done" | "unchanged" | "refused");
"problem"?: ({
"code": string;
"detail": string
} & Record<string, unknown>);
"notice": ({
"id": string;
"employeeId": string;
"step": ("first" | "second");
"covers": ("ordinary" | "first-monthly" | "last-monthly");
"validTo": string;
"validFrom": string;
"granted": number;
"used": number;
"reserved": number;
"days": number;
"hours": number;
"replyBy": (string | null);
"dates": ({
"date": string;
"part": ("am" | null)
})[];
"issuedOn": string;
"issuedAt": string;
"acknowledgedAt": (string | null);
"issuedBy": string;
"recordedBy": (string | null);
"letter": {
"title": string;
"facts": ({
"label": string;
"value": string
})[];
"paragraphs": (string)[];
"closing": (string)[]
}
} | null)
})[];
"next": (string | null)
})
};
"/v1/leave-notices/{id}/acknowledge": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["LeaveNotice"])
};
"/v1/year-end": {
params: Record<string, never>;
body: {
"endedFrom": string;
"endedTo": string;
"leaveType"?: (string | null);
"action": ("carry" | "write-off" | "payout");
"maxDays"?: (number | null);
"months"?: (number | null);
"notifiedElsewhere"?: (boolean | null);
"reason"?: (string | null);
"team"?: (string | null);
"employeeIds"?: ((string)[] | null);
"dryRun"?: (boolean | null)
};
answer: ({
"items": ({
"employeeId": string;
"name": (string | null);
"team": (string | null);
"outcome": ("done" | "unchanged" | "refused");
"problem"?: ({
"code": string;
"detail": string
} & Record<string, unknown>);
"days": number;
"hours": number
})[];
"next": (string | null)
})
};
"/v1/events/replay": {
params: Record<string, never>;
body: {
"since": string
};
answer: ({
"events": number
})
};
"/v1/imports/employees": {
params: {
"dryRun"?: boolean | null;
"encoding"?: string | null;
"sheet"?: string | null;
"dateOrder"?: ("dmy" | "mdy") | null
};
body: Blob;
answer: ({
"created": number;
"updated": number;
"unchanged": number;
"balances": ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[];
"ignoredColumns": (string)[];
"warnings": (string)[];
"warningFacts": ({
"code": string
})[]
})
};
"/v1/imports/permits": {
params: {
"dryRun"?: boolean | null;
"encoding"?: string | null;
"sheet"?: string | null;
"dateOrder"?: ("dmy" | "mdy") | null
};
body: Blob;
answer: ({
"created": number;
"updated": number;
"unchanged": number;
"balances": ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[];
"ignoredColumns": (string)[];
"warnings": (string)[];
"warningFacts": ({
"code": string
})[]
})
};
"/v1/imports/leave-plans": {
params: {
"dryRun"?: boolean | null;
"encoding"?: string | null;
"sheet"?: string | null;
"dateOrder"?: ("dmy" | "mdy") | null
};
body: Blob;
answer: ({
"created": number;
"updated": number;
"unchanged": number;
"balances": ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[];
"ignoredColumns": (string)[];
"warnings": (string)[];
"warningFacts": ({
"code": string
})[]
})
};
"/v1/imports/holidays": {
params: {
"dryRun"?: boolean | null;
"encoding"?: string | null;
"sheet"?: string | null;
"dateOrder"?: ("dmy" | "mdy") | null;
"completeYear"?: number | null
};
body: Blob;
answer: ({
"created": number;
"updated": number;
"unchanged": number;
"balances": ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[];
"ignoredColumns": (string)[];
"warnings": (string)[];
"warningFacts": ({
"code": string
})[];
"recounted"?: number;
"coveredYears"?: ({
"region": string;
"year": number
})[];
"uncoveredYears"?: ({
"region": string;
"year": number
})[]
})
};
"/v1/calendar-feeds": {
params: Record<string, never>;
body: {
"employeeId"?: (string | null);
"team"?: (string | null)
};
answer: ({
"id": string;
"url": string
})
};
"/v1/approval-calls/{id}/retry": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["ApprovalCall"])
};
"/v1/approval-calls/{id}/attempt": {
params: {
"id": string
};
body: Record<string, never>;
answer: ({
"result": ("succeeded" | "refused" | "failed" | "pending" | "settled");
"call": ({
"id": string;
"planId": (string | null);
"planKind": (string | null);
"action": ("create" | "recheck" | "withdraw" | "reconcile" | "fetch" | "read" | "discover" | "prepare");
"documentId": (string | null);
"attempts": number;
"lastError": (string | null);
"failure": (({
"code": string
} & Record<string, unknown>) | null);
"dismissible": boolean;
"nextAttemptAt": string;
"createdAt": string
} | null)
})
};
"/v1/approval-calls/{id}/dismiss": {
params: {
"id": string
};
body: Record<string, never>;
answer: (Schemas["ApprovalCall"])
};
"/v1/api-keys": {
params: Record<string, never>;
body: {
"name": string;
"role": ("admin" | "hr" | "service" | "approval-source" | "reader" | "employee");
"employeeId"?: (string | null)
};
answer: ({
"id": string;
"key": string
})
};
"/sign-in": {
params: Record<string, never>;
body: {
"code": string
};
answer: ({
"key": string
})
};
"/auth/logout": {
params: Record<string, never>;
body: Record<string, never>;
answer: (undefined)
}
};
put: {
"/v1/leave-plans/{id}/approval": {
params: {
"id": string
};
body: {
"approvalId": string
};
answer: ({
"id": string;
"employeeId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"startTime": (string | null);
"endTime": (string | null);
"skipDates": (string)[];
"leaveDays": number;
"leaveHours": number;
"days": ({
"date": string;
"days": number
})[];
"replaces": (string | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"eventDate"?: (string | null);
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/trip-plans/{id}/approval": {
params: {
"id": string
};
body: {
"approvalId": string
};
answer: ({
"id": string;
"employeeId": string;
"startDate": string;
"endDate": string;
"destination": string;
"tripDays": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/overtime-plans/{id}/approval": {
params: {
"id": string
};
body: {
"approvalId": string
};
answer: ({
"id": string;
"employeeId": string;
"date": string;
"startTime": string;
"endTime": string;
"breakMinutes": number;
"compensation": ("pay" | "leave");
"hours": number;
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/cancel-requests/{id}/approval": {
params: {
"id": string
};
body: {
"approvalId": string
};
answer: ({
"id": string;
"employeeId": string;
"planId": string;
"startDate": string;
"endDate": string;
"dates": ((string)[] | null);
"status": ("Planned" | "Drafting" | "DraftFailed" | "InApproval" | "Approved" | "Rejected" | "Cancelled");
"version": number;
"approvalId": (string | null);
"approverId": (string | null);
"approvedTime": (string | null);
"replacedBy": (string | null);
"createdAt": string;
"rejectReason"?: (string | null);
"reason"?: (string | null);
"draftUrl"?: (string | null);
"changed": boolean
})
};
"/v1/employees/{employeeId}": {
params: {
"employeeId": string;
"dryRun"?: boolean | null
};
body: {
"name"?: (string | null);
"team"?: (string | null);
"aliases"?: ((string)[] | null);
"leads"?: ((string)[] | null);
"hiredOn"?: (string | null);
"lastWorkingDay"?: (string | null);
"accrual"?: ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom"?: (string | null);
"workWeek"?: ({
"mon"?: ((string)[] | null);
"tue"?: ((string)[] | null);
"wed"?: ((string)[] | null);
"thu"?: ((string)[] | null);
"fri"?: ((string)[] | null);
"sat"?: ((string)[] | null);
"sun"?: ((string)[] | null)
} | null);
"region"?: (string | null);
"fullTimeHours"?: (number | null);
"reducedHours"?: (boolean | null);
"workWeekSince"?: (string | null);
"schedules"?: ({
"from"?: (string | null);
"workWeek"?: ({
"mon"?: ((string)[] | null);
"tue"?: ((string)[] | null);
"wed"?: ((string)[] | null);
"thu"?: ((string)[] | null);
"fri"?: ((string)[] | null);
"sat"?: ((string)[] | null);
"sun"?: ((string)[] | null)
} | null);
"region"?: (string | null);
"fullTimeHours"?: (number | null);
"reducedHours"?: (boolean | null)
})[];
"earlierEmployments"?: ({
"hiredOn"?: (string | null);
"lastWorkingDay": (string | null);
"accrual"?: ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom"?: (string | null)
})[]
};
answer: ({
"employeeId": string;
"name": (string | null);
"team": (string | null);
"aliases"?: (string)[];
"leads": (string)[];
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean;
"schedules": ({
"from": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean
})[];
"earlierEmployments": ({
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null)
})[];
"recounted"?: ({
"planId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"before": {
"leaveDays": number;
"leaveHours": number
};
"after": {
"leaveDays": number;
"leaveHours": number
}
})[];
"balances"?: ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[]
})
};
"/v1/employees/{employeeId}/permits/{name}": {
params: {
"employeeId": string;
"name": string
};
body: {
"days": number;
"leaveType"?: (string | null);
"year"?: (number | null);
"validFrom"?: (string | null);
"validTo"?: (string | null)
};
answer: (Schemas["Permit"])
};
"/v1/holidays/{region}/{date}": {
params: {
"region": string;
"date": string
};
body: {
"name": string;
"part"?: ("am" | "pm" | null)
};
answer: ({
"recounted": number
})
};
"/v1/leave-types/{name}": {
params: {
"name": string
};
body: {
"needsBalance"?: boolean;
"counts"?: ("working-days" | "calendar-days" | null);
"labels"?: ((string)[] | null);
"attendance"?: ("attended" | "excluded" | "absent" | null);
"confidential"?: (boolean | null);
"advanceDays"?: (number | null);
"limits"?: (({
"days": number;
"per": ("month" | "year" | "event");
"pieces"?: (number | null)
})[] | null)
};
answer: (Schemas["LeaveType"])
}
};
delete: {
"/v1/employees/{employeeId}": {
params: {
"employeeId": string;
"force"?: boolean | null
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/employees/{employeeId}/schedules/{from}": {
params: {
"employeeId": string;
"from": string;
"dryRun"?: boolean | null
};
body: Record<string, never>;
answer: ({
"employeeId": string;
"name": (string | null);
"team": (string | null);
"aliases"?: (string)[];
"leads": (string)[];
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean;
"schedules": ({
"from": (string | null);
"workWeek": Record<string, (string)[]>;
"region": string;
"fullTimeHours": number;
"reducedHours"?: boolean
})[];
"earlierEmployments": ({
"hiredOn": (string | null);
"lastWorkingDay": (string | null);
"accrual": ("kr-hire-date" | "kr-fiscal-year" | null);
"accrualFrom": (string | null)
})[];
"recounted"?: ({
"planId": string;
"leaveType": string;
"startDate": string;
"endDate": string;
"before": {
"leaveDays": number;
"leaveHours": number
};
"after": {
"leaveDays": number;
"leaveHours": number
}
})[];
"balances"?: ({
"employeeId": string;
"leaveType": string;
"before": number;
"after": number
})[]
})
};
"/v1/holidays/{region}/{date}": {
params: {
"region": string;
"date": string
};
body: Record<string, never>;
answer: ({
"recounted": number
})
};
"/v1/events/broker": {
params: Record<string, never>;
body: Record<string, never>;
answer: (undefined)
};
"/v1/calendar-feeds/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (undefined)
};
"/v1/api-keys/{id}": {
params: {
"id": string
};
body: Record<string, never>;
answer: (undefined)
}
}
}
