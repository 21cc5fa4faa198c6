// Tells from a file's text that it may serve MCP, in the languages that are analysed and in those that are not.
import { posix } from 'node:path';
import type { Language } from './code/ir.ts';
import type { ServerFacts } from './server.ts';

export const LANGUAGES: { language: Language; label: string; serves: RegExp }[] = [
  {
    language: 'javascript',
    label: 'TypeScript',
    serves:
      /@modelcontextprotocol\/(sdk(\/server|['"])|server|node|express|hono)|['"](fastmcp|@mastra\/mcp|mcp-framework|mcp-handler|agents\/mcp|[\w@/-]{0,214}mcp-(nest|adapter|lite)[\w/-]{0,214})['"]|from ['"][@\w/-]{0,214}mcp[\w-]{0,214}-(core|framework|sdk|kit)['"]|\bMcpServer\b|CallToolRequestSchema|['"]tools\/call['"]/,
  },
  {
    language: 'python',
    label: 'Python',
    serves:
      /^[ \t]*(from|import)\s+(mcp\.server|fastmcp|fastapi_mcp)\b|^[ \t]*from mcp import .*\b(server|Server)\b|\bFastMCP\(|['"]tools\/call['"]/m,
  },
  {
    language: 'go',
    label: 'Go',
    serves: /mcp-go\/server"|go-sdk\/mcp"|mcp-golang"|go-mcp\/server"|foxy-contexts\/|\.NewMCPServer\(|"tools\/call"/,
  },
];

const OTHER_LANGUAGES: Record<string, string> = {
  rs: 'Rust',
  java: 'Java',
  kt: 'Kotlin',
  cs: 'C#',
  rb: 'Ruby',
  php: 'PHP',
  swift: 'Swift',
  ex: 'Elixir',
  scala: 'Scala',
  dart: 'Dart',
  cpp: 'C++',
  c: 'C',
  zig: 'Zig',
  clj: 'Clojure',
  lua: 'Lua',
  sh: 'shell',
};
export const OTHER_MANIFEST =
  /(^|\/)(Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|[^/]+\.csproj|Gemfile|composer\.json|Package\.swift|mix\.exs)$/;
const SERVES_IN_ANY_LANGUAGE = /\brmcp\b|model_?context_?protocol|\bmcp_?server\b|MCP::Server|"tools\/(list|call)"/i;

export function inOtherLanguage(server: ServerFacts): ServerFacts | undefined {
  const file = server.shipped.find(
    (path) =>
      !/\.sh$|client/i.test(path) &&
      OTHER_LANGUAGES[posix.extname(path).slice(1)] &&
      SERVES_IN_ANY_LANGUAGE.test(server.repo.read(path) ?? ''),
  );
  const language = file && OTHER_LANGUAGES[posix.extname(file).slice(1)];
  return language
    ? {
        ...server,
        language,
        incomplete: [
          `The server is written in ${language} (${file}). Only TypeScript, JavaScript, Python and Go are analysed, so its tools and code were not examined.`,
        ],
      }
    : undefined;
}
