import { findInDocs } from '../../facts/repo/docs.ts';
import { findLines } from '../../facts/repo/search.ts';
import { testFiles, testsOf } from '../../facts/repo/tests.ts';
import { count } from '../../model/text.ts';
import { fail, notVerified } from '../outcome.ts';
import { saying } from '../repository.ts';
import { serverRule } from '../rule.ts';
import { withoutTests } from './live-suite.ts';

const RECORDING =
  /(^|\/)(tests?|(__)?(fixtures?|recordings?|cassettes?|mocks?)(__)?|testdata|mock_data)\/.{0,1000}\.(json|jsonl|xml|ya?ml|csv|har|html|txt|ttl)$/;
const CANNED_RESPONSE =
  /\.respond\(|\bResponse\(200|\.return_value = [\w[{]|\.reply\(200|mockResolvedValue|httptest\.NewServer/;
const CAPTURED = /\b(recorded|captured|aufgezeichnet|real (api )?responses?|probed? (on )?20\d\d)\b/i;

export default serverRule((server) => {
  if (testsOf(server).length === 0)
    return withoutTests(server, fail('There are no tests, and so no recorded responses.'));
  const recordings = server.files.filter((file) => RECORDING.test(file) && !/(package|tsconfig)\.json$/.test(file));
  const sources = [...testFiles(server), ...server.files.filter((file) => file.endsWith('conftest.py'))];
  const notes = [
    ...findLines(server.repo, sources, CAPTURED).filter(({ text }) => /^(#|\/\/|"""|\*)/.test(text)),
    ...findInDocs(server, /\b(re-?record|record.mode|refresh.{0,20}fixtures)/i),
  ];
  if (recordings.length + notes.length > 0) {
    return notVerified(
      `Were these responses captured from the real service, and when? (${count(recordings.length, 'data file')})`,
      [...recordings.slice(0, 6).map((file) => ({ text: 'test data', at: { file, line: 1 } })), ...notes.slice(0, 4)],
    );
  }
  const [mock] = findLines(server.repo, sources, CANNED_RESPONSE);
  const { auth_model: auth, data_class: data } = server.profile ?? {};
  if (!mock || auth !== 'none' || data !== 'Public Open Data') {
    return notVerified(
      'No recorded response was found. Synthetic ones are right if the upstream serves private data.',
      mock && [mock],
    );
  }
  return fail(saying('responses are mocked from literals; the tests hold no recorded response', mock));
});
