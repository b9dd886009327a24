"""Who wrote this text, how sure is that, and why?"""
