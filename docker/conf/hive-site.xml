<?xml version="1.0" encoding="UTF-8"?>
<!-- Your own settings for the standalone image. compose.yaml mounts this folder. -->
<configuration>
</configuration>
