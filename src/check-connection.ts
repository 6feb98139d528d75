import type { Command } from 'commander';

export const addCheckConnection: (program: Command) => void = () => undefined;
