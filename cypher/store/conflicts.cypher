// Who has written with whom, as stored now. It runs inside answers.checked.

// name: papers
CALL () {
  MATCH (person:`$label`)-[:WROTE]->(paper) WHERE person.id IN $people RETURN paper
  UNION
  MATCH (paper:`$paper`) WHERE paper.id IN $papers RETURN paper
}
WITH paper ORDER BY paper.year DESC, paper.id
RETURN collect({
  id: paper.id, title: coalesce(paper.title, paper.id), year: paper.year,
  authors: coalesce(paper.authors, [])
}) AS answer
