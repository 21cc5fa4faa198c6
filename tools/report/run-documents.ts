import { Liquid, type Template } from 'liquidjs';
import { templates } from '#generated/templates';
import type { RunDocuments, RunView } from '../model/audit-details.ts';
import { codeFence, escapeMarkdown, inlineCode } from './escape.ts';
import { reportScope } from './run-documents-scope.ts';

/** A line that holds only a tag leaves no blank line. */
const TAG_ALONE = /^(\{%[^\n%]*%\})\n/gm;

/** Every value is escaped, unless the template marks it `raw`, `code` or `fence`. */
function engine(): Liquid {
  const liquid = new Liquid({
    outputEscape: (value: string | number | null | undefined) => escapeMarkdown(String(value ?? '')),
    strictFilters: true,
  });
  liquid.registerFilter('code', { raw: true, handler: (value: string) => inlineCode(value) });
  liquid.registerFilter('fence', { raw: true, handler: (value: string) => codeFence(value) });
  return liquid;
}

const liquid = engine();

/** Parsed on first use, as some commands that import this render nothing. */
function template(name: string): (scope: object) => string {
  let parsed: Template[] | undefined;
  return (scope) => {
    parsed ??= liquid.parse((templates[name] ?? '').replace(TAG_ALONE, '$1'));
    return `${String(liquid.renderSync(parsed, scope)).trimEnd()}\n`;
  };
}

const [report, finding] = [template('audit-report.md.liquid'), template('finding.md.liquid')];

export function renderRunDocuments(view: RunView): RunDocuments {
  const scope = reportScope(view);
  return {
    report: report(scope),
    findings: Object.fromEntries(scope.documented.map((check) => [check.id, finding({ check, meta: scope.meta })])),
  };
}
