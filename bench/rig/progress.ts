// Progress goes to stderr, so that stdout holds only the report.
export function progress(text: string) {
  const seconds = Math.floor(process.uptime());
  console.error(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}  ${text}`);
}
