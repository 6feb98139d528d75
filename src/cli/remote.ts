// What the commands that talk to a server share: their flags, their client and their way of printing.
import { InvalidArgumentError, type Command } from 'commander';
import { Failure, type Client } from './client.js';
import { jsonText } from './text.js';

interface Flags {
  url?: string;
  key?: string;
  json?: boolean;
}

export interface Session<Options = object> {
  api: Client;
  options: Options;
  json?: boolean;
  /** Prints `data` under --json, and otherwise the text for people. */
  show: (data: unknown, text: string) => void;
}

/** A reader that has had enough, such as `head`, is no failure. A full disk is. */
function onOutputError({ code, message }: NodeJS.ErrnoException): void {
  if (code === 'EPIPE') return;
  console.error(`leavebook: Cannot write the output: ${message}`);
  process.exitCode = 1;
}

/** Gives a command its action. `work` gets the command's arguments after its session. */
export function remote<Options>(
  command: Command,
  work: (session: Session<Options>, ...args: never[]) => Promise<void>,
): void {
  command.configureHelp({ showGlobalOptions: true }).action(async () => {
    const flags = command.optsWithGlobals<Flags>();
    // It brings in the settings' schemas, which --help can do without.
    const { clientFor } = await import('./connection.js');
    const show = (data: unknown, text: string) => console.log(flags.json ? jsonText(data) : text);
    process.stdout.on('error', onOutputError);
    try {
      const api = clientFor(flags);
      await work(
        { api, options: command.opts() as Options, json: flags.json, show },
        ...(command.processedArgs as never[]),
      );
    } catch (error) {
      if (flags.json && error instanceof Failure && error.problem) console.log(jsonText(error.problem));
      throw error;
    }
  });
}

export function positiveNumber(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) === 0) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  leavebook ${line}`).join('\n')}`;
