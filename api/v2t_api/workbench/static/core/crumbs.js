/** The trail of pages above a record. */

export function caseCrumbs(record, tab = "") {
  return [
    ["Cases", "#/cases"],
    [record.reference, `#/cases/${record.id}${tab && `/${tab}`}`],
  ];
}

export async function subjectCrumbs(api, subject, tab = "") {
  const record = await api.get(`/cases/${subject.case_id}`);
  return [...caseCrumbs(record), [subject.label, `#/subjects/${subject.id}${tab && `/${tab}`}`]];
}
