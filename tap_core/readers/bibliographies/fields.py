"""What people call a paper's fields."""

# As `header.keyword` spells them. Where a file has several, the earlier is the better.
FIELD_NAMES = {
    field: tuple(names.split())
    for field, names in {
        "id": "id paperid publicationid articleid documentid workid recordid pmid",
        "doi": "doi articledoi paperdoi digitalobjectidentifier",
        "title": "title articletitle documenttitle papertitle primarytitle titel titre titulo",
        "abstract": "abstract abstractnote paperabstract abstracttext summary",
        "venue": "venue sourcetitle journal journaltitle journalname journalbook publicationtitle "
        "containertitle booktitle conference publication source",
        "year": "year publicationyear pubyear yearpublished yearofpublication publicationdate "
        "datepublished published date jahr",
        "volume": "volume vol bibliovolume",
        "pages": "pagestart startpage firstpage bibliofirstpage pages pagination page",
        "authors": "authorfullnames authorfullname authornamesdeduped authors author authornames "
        "authorname authorlist creators creator writers autoren auteurs autores",
        "author_ids": "authorids authorid authorsid authorsids",
        "orcids": "orcids orcid",
        "references": "references referenceids referencedworks citedreferences "
        "internalreferences cites refs citedids citedpapers",
        "tags": "tags keywords categories authorkeywords keyword category subjects",
    }.items()
}
