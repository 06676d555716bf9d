<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.hivetopn</groupId>
  <artifactId>hive-topn-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>hive-topn</name>
  <description>Top-N pruning for an unpatched Apache Hive.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>hive-plugin</module>
    <module>client</module>
    <module>compare</module>
    <module>sandbox</module>
    <module>qtests</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- A fixed time makes the jars reproducible. -->
    <project.build.outputTimestamp>2026-12-25T00:00:00Z</project.build.outputTimestamp>
    <!-- Hive 3.1 runs on Java 8 only, and the tests run on it too. -->
    <maven.compiler.release>8</maven.compiler.release>

    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>

    <duckdb.version>2.0.0.1</duckdb.version>
    <hive.version>4.0.1</hive.version>
    <hadoop.version>3.3.6</hadoop.version>
    <picocli.version>4.7.7</picocli.version>
    <tez.version>0.10.4</tez.version>

    <!-- For the modules whose tests start Hive. Small queries end before the second JIT tier pays,
         but without it the code cache would shrink to 48 MB. The map tasks in the .q.out files follow
         the heap's whole GiB, less a survivor space. A test's metastore need not survive a crash. -->
    <hive.argLine>"@${project.basedir}/../sandbox/jvm.args" -Xms2400m -Xmx2400m -XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -Dderby.system.durability=test</hive.argLine>
    <hivetopn.jar>${project.basedir}/../hive-plugin/target/hive-topn.jar</hivetopn.jar>

    <!-- Servers, leaks, commands in JVMs of their own, and generated queries: see the profile. -->
    <excludedGroups>long</excludedGroups>

    <errorprone.flags>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/.*</errorprone.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
          <configuration>
            <archive>
              <manifestEntries>
                <Implementation-Version>${project.version}+${commit}</Implementation-Version>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <googleJavaFormat>
                <version>1.28.0</version>
              </googleJavaFormat>
              <toggleOffOn/>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>buildnumber-maven-plugin</artifactId>
        <!-- 3.2.1 passes over a merge commit. -->
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>create</goal>
            </goals>
            <configuration>
              <urlScm>scm:git:file:///</urlScm>
              <buildNumberPropertyName>commit</buildNumberPropertyName>
              <shortRevisionLength>7</shortRevisionLength>
              <revisionOnScmFailure>unknown</revisionOnScmFailure>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The formatter check, the linter and the type checks. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- The three left out report on Hive's jars, not on our code. -->
                    <arg>-Xlint:all,-classfile,-path,-processing</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.hivetopn</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xlint:-classfile</arg>
                    <arg>${errorprone.flags} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=io.hivetopn</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- -Plong runs the tests that are otherwise left out, and no others. -->
    <profile>
      <id>long</id>
      <properties>
        <groups>long</groups>
        <excludedGroups/>
      </properties>
    </profile>

    <!-- -Dqfile=a.q,b.q runs those files and no other test. -->
    <profile>
      <id>qfile</id>
      <activation>
        <property>
          <name>qfile</name>
        </property>
      </activation>
      <properties>
        <test>QFilesTest</test>
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
      </properties>
    </profile>

    <!-- -Dlow-memory runs large queries in a small heap, and no other test. -->
    <profile>
      <id>low-memory</id>
      <activation>
        <property>
          <name>low-memory</name>
        </property>
      </activation>
      <properties>
        <hive.argLine>"@${project.basedir}/../sandbox/jvm.args" -Xmx768m</hive.argLine>
        <test>LowMemoryCheck</test>
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
      </properties>
    </profile>

    <!-- -Dhivetopn.url=jdbc:hive2://… runs the .q files on that server, and no other test. -->
    <profile>
      <id>jdbc</id>
      <activation>
        <property>
          <name>hivetopn.url</name>
        </property>
      </activation>
      <properties>
        <test>QFilesTest</test>
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
      </properties>
    </profile>

    <!-- For bin/test-on. -->
    <profile>
      <id>yarn</id>
      <modules>
        <module>yarn-tests</module>
      </modules>
    </profile>
  </profiles>
</project>
