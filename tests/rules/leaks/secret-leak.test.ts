import rule from '../../../tools/rules/leaks/secret-leak.ts';
import { goTool, pythonTool, typescriptTool } from '../../support/handlers.ts';
import { testRule } from '../../support/rule-tester.ts';

const top = 'const key = process.env.NOTES_API_KEY;';
const answers = (text: string) => typescriptTool(`return { content: [{ type: 'text', text: ${text} }] };`, { top });

testRule(rule, {
  fail: {
    'os.environ.get': pythonTool('return os.environ.get("NOTES_API_KEY", "")'),
    'a key in a result': answers('`Using ${key}`'),
    'the whole environment': { files: answers('JSON.stringify(process.env)'), says: 'whole environment' },
    'a key with a secret prefix': answers("key.startsWith('sk_') ? key : ''"),
    'a key that is not the publishable kind': answers("key.startsWith('pk_live_') ? '' : key"),
    'a key beside a publishable one': answers("process.env.MAPS_TOKEN.startsWith('pk.') ? key : ''"),
    'a key that is publishable on one path only': answers("key.startsWith('pk_live_') || value ? key : ''"),
    'a prefix that private keys have too': answers("key.startsWith('pk_') ? key : ''"),
    'a key in an error': typescriptTool('if (!value) throw new Error(`Refused: ${key}`);', { top }),
    "Python's environment": pythonTool('return dict(os.environ)'),
    'a Go result': goTool('if value == "" { return mcp.NewToolResultText("key " + os.Getenv("NOTES_TOKEN")), nil }'),
  },
  partial: {
    'a setting that may be a path': answers('`Missing ${process.env.GOOGLE_CLIENT_SECRETS}`'),
    'a log line': typescriptTool('console.error(`key ${key}`);', { top }),
    'low at debug level': {
      files: pythonTool('logging.debug("%s", os.getenv("DB_PASSWORD"))', { top: 'import logging' }),
      says: '"low"',
    },
  },
  pass: {
    'a path that a library opens': pythonTool(
      'path = os.getenv("CLIENT_SECRETS")\nFlow.from_client_secrets_file(path)\nreturn path',
      { top: 'from google_auth_oauthlib.flow import Flow' },
    ),
    'the path of a file of secrets': pythonTool(
      'path = os.getenv("CLIENT_SECRETS")\nopen(path)\nreturn f"Read {path}"',
    ),
    'the advice, applied': answers("key ? 'set' : 'not set'"),
    'a key that is shown only if it is the publishable kind': answers("`<p>${key.startsWith('pk.') ? key : ''}</p>`"),
    'any other kind is refused': pythonTool(
      'key = os.environ["NOTES_API_KEY"]\nif not key.startswith("pk_live_"):\n    raise ValueError("no")\nreturn f"key {key}"',
    ),
    'a publishable key in a log': typescriptTool("if (key.startsWith('pk_live_')) console.error(`key ${key}`);", {
      top,
    }),
    "the caller's key or the setting, whichever is publishable": typescriptTool(
      "return { content: [{ type: 'text', text: `var key = ${JSON.stringify(shown(value || require('session').token || key || '') ?? '')};` }] };",
      { top: `${top} function shown(token) { if (token.startsWith('pk.')) return token; }` },
    ),
    'a masked prefix': answers('`${key.slice(0, 4)}...`'),
    'a length': answers('`${key.length}`'),
    'a setting that is no secret': answers('process.env.NOTES_REGION'),
    'the answer to a request that carried it': typescriptTool(
      "const answer = await fetch('https://example.invalid', { headers: { key } }); console.error(await answer.text());",
      { top },
    ),
  },
});
