// The only file that knows the metrics library.
import { Counter, Gauge, Registry } from 'prom-client';
import { byDeadline } from './database/database.js';

export type Labels = Record<string, string>;

/** Half of the time that Prometheus allows a scrape by default. */
const REFRESH_MS = 5000;

export class Metrics {
  private readonly registry = new Registry();
  private readonly refreshers: (() => Promise<unknown>)[] = [];
  readonly contentType = this.registry.contentType;

  counter(name: string, help: string, labelNames: string[] = []) {
    const counter = new Counter({ name: `leavebook_${name}`, help, labelNames, registers: [this.registry] });
    return (amount = 1, labels: Labels = {}) => counter.inc(labels, amount);
  }

  gauge(name: string, help: string, labelNames: string[] = []) {
    const gauge = new Gauge({ name: `leavebook_${name}`, help, labelNames, registers: [this.registry] });
    return (value: number, labels: Labels = {}) => gauge.set(labels, value);
  }

  /** Runs before each scrape, to set gauges. One that fails or stalls leaves them as they were: the rest matter most during an outage. */
  onScrape(refresh: () => Promise<unknown>, onFailure?: () => void): void {
    this.refreshers.push(() => byDeadline(refresh(), Date.now() + REFRESH_MS).catch(() => onFailure?.()));
  }

  async scrape(): Promise<string> {
    await Promise.all(this.refreshers.map((refresh) => refresh()));
    return this.registry.metrics();
  }
}
