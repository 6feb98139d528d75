/** Ends a command with one line and exit code 1. `problem` is the server's own answer, if there was one. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly problem?: ProblemDocument,
  ) {
    super(message);
  }
}

export interface ProblemDocument {
  status: number;
  code: string;
  detail: string;
  errors?: { row?: number | null; column?: string | null; message: string }[];
}
