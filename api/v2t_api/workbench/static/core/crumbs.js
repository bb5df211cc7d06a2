/** The trail of pages above a record. */

export function caseCrumbs(record, tab = "") {
  return [
    ["Cases", "#/cases"],
    [record.reference, `#/cases/${record.id}${tab && `/${tab}`}`],
  ];
}
