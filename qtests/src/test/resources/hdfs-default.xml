<?xml version="1.0" encoding="UTF-8"?>
<!-- Hides Hadoop's file. These tests use no HDFS, and Tez copies every setting many times for each query. -->
<configuration/>
