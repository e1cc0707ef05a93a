"""The pictures. Import these modules where one is drawn, so that a start needs no Pillow."""
