"""Who is who, which records are one paper, and what each reference cites."""
