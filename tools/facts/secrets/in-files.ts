import { lineAt, type Location } from '../../model/location.ts';
import { derived } from '../derived.ts';
import type { ServerFacts } from '../server.ts';
import { findSecrets, type Secret } from './find.ts';

export const ENV_FILE = /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]+\.env)$/;
export const isEnvTemplate = (file: string): boolean =>
  /example|sample|template|dist|defaults?/i.test(file.split('/').at(-1) ?? '');

/** Hashes by the thousand, and media. */
const NOT_SEARCHED =
  /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|(^|\/)\.?venv\/|\.(lockb?|map|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|[ot]tf|eot|mp[34]|mov|webm|wav|zip|t?gz|whl|wasm|node|so|dylib|dll|exe|pyc|db|sqlite|parquet)$/i;
const MOST_IN_A_FILE = 20;

export const searchedFiles = derived(({ files }: ServerFacts): string[] =>
  files.filter((file) => !NOT_SEARCHED.test(file)),
);

export const secretsInFiles = derived((server: ServerFacts): (Secret & { at: Location })[] =>
  searchedFiles(server).flatMap((file) => {
    const text = server.repo.read(file) ?? '';
    return findSecrets(text)
      .sort((a, b) => Number(a.confidence === 'possible') - Number(b.confidence === 'possible'))
      .slice(0, MOST_IN_A_FILE)
      .map((secret) => ({ ...secret, at: { file, line: lineAt(text, secret.from) } }));
  }),
);
