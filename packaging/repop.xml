<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-repop+json">
    <comment>Repop level, pack, replay or study</comment>
    <sub-class-of type="application/json"/>
    <icon name="repop"/>
    <glob pattern="*.level.json"/>
    <glob pattern="*.pack.json"/>
    <glob pattern="*.replay.json"/>
    <glob pattern="*.study.json"/>
  </mime-type>
</mime-info>
