// A local OIDC issuer: discovery, a key set, and tokens.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CompactSign, exportJWK, generateKeyPair } from 'jose';
import { unique } from '../../support/machine.js';

export const AUDIENCE = 'leavebook-api';
export const secondsFromNow = (seconds: number) => Math.floor(Date.now() / 1000) + seconds;

export async function newKey(alg = 'ES256') {
  const kid = unique('key-');
  const { publicKey, privateKey } = await generateKeyPair(alg);
  return { alg, kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

export class TestIssuer {
  url: string;
  keys = [];
  keyReads = 0;
  /** Replaces fields of the discovery document. */
  discovery = {};
  down = false;
  /** Answers wait for it. */
  delay?: Promise<void>;

  private server = createServer(async (request, response) => {
    await this.delay;
    if (this.down) return request.socket.destroy();
    if (request.url === '/realm/.well-known/openid-configuration')
      return response.end(JSON.stringify({ issuer: this.url, jwks_uri: `${this.url}/certs`, ...this.discovery }));
    if (request.url !== '/realm/certs') return response.writeHead(404).end();
    this.keyReads++;
    response.end(JSON.stringify({ keys: this.keys.map(({ jwk }) => jwk) }));
  });

  async open() {
    this.keys = [await newKey()];
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/realm`;
  }

  get env() {
    return { OIDC_ISSUER: this.url, OIDC_AUDIENCE: AUDIENCE };
  }

  payload(claims = {}) {
    const usual = { iss: this.url, aud: AUDIENCE, sub: 'user-1', exp: secondsFromNow(600), leavebook_role: 'service' };
    return JSON.stringify({ ...usual, ...claims });
  }

  sign(payload: string, { alg, kid, privateKey } = this.keys[0]) {
    return new CompactSign(new TextEncoder().encode(payload)).setProtectedHeader({ alg, kid }).sign(privateKey);
  }

  token(claims = {}, key = this.keys[0]) {
    return this.sign(this.payload(claims), key);
  }

  close() {
    this.server.close().closeAllConnections();
  }
}
