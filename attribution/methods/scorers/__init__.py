"""The methods of attribution: each scores texts against candidates."""
