// The only file that knows the metrics library.
import { Counter, Gauge, Registry } from 'prom-client';

export type Labels = Record<string, string>;

export class Metrics {
  private readonly registry = new Registry();
  private readonly refreshers: (() => Promise<void> | void)[] = [];
  readonly contentType = this.registry.contentType;

  counter(name: string, help: string, labelNames: string[] = []) {
    const counter = new Counter({ name: `leavebook_${name}`, help, labelNames, registers: [this.registry] });
    return (amount = 1, labels: Labels = {}) => counter.inc(labels, amount);
  }

  gauge(name: string, help: string, labelNames: string[] = []) {
    const gauge = new Gauge({ name: `leavebook_${name}`, help, labelNames, registers: [this.registry] });
    return (value: number, labels: Labels = {}) => gauge.set(labels, value);
  }

  /** Runs before each scrape, to set gauges. */
  onScrape(refresh: () => Promise<void> | void): void {
    this.refreshers.push(refresh);
  }

  /** A refresher that fails leaves its gauges as they were: the rest matter most during an outage. */
  async scrape(): Promise<string> {
    await Promise.allSettled(this.refreshers.map(async (refresh) => refresh()));
    return this.registry.metrics();
  }
}
