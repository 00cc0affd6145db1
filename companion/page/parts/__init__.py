"""The five parts of the page: what each shows, and the changes that it takes."""
