<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fliptween+json">
    <comment>Fliptween project</comment>
    <sub-class-of type="application/json"/>
    <icon name="fliptween"/>
    <glob pattern="*.flip.json"/>
  </mime-type>
</mime-info>
