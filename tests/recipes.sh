#!/usr/bin/env bash
# Runs the recipes of docs/delombok.md with the real build tools. The arguments name them.
set -euo pipefail
cd "$(dirname "$0")/.."

# `cargo build` would compile the program again, since the tests turn on other features of its dependencies.
cargo test --locked --quiet --no-run --test suite
PATH=$(cd "${CARGO_TARGET_DIR:-target}/debug" && pwd):$PATH
page=$PWD/docs/delombok.md
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the code block of the page that has this language and this number.
recipe() {
    awk -v fence='```' -v language="$1" -v wanted="$2" \
        '$0 == fence { inside = 0 } inside; $0 == fence language { inside = ++met == wanted }' "$page"
}

# Makes a project of two modules and enters it. Its @Delegate can be expanded only with the class path.
enter_project() {
    mkdir -p "$scratch/$1"/{core/src/main/java/core,shop/src/main/java/shop}
    cd "$scratch/$1"
    echo 'package core; @lombok.Value public class Money { long cents; }' >core/src/main/java/core/Money.java
    cat >shop/src/main/java/shop/Order.java <<'JAVA'
package shop;

@lombok.Getter
public class Order {
    private core.Money price;
    @lombok.experimental.Delegate private org.slf4j.IMarkerFactory markers;
}
JAVA
}

# Takes a folder of Javadoc, and the names of members that it has to show.
documents() {
    for member in "${@:2}"; do
        grep -rq --include='*.html' "$member" "$1"
    done
}

keeps_lines() {
    jar --extract --file "$1" shop/Order.java
    grep -n 'Money price' shop/Order.java | grep -q '^5:'
    grep -q getDetachedMarker shop/Order.java
}

with_maven() {
    cat >pom.xml <<XML
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>
  <modules><module>core</module><module>shop</module></modules>
  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
  <dependencies>
    <dependency>
      <groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.48</version><scope>provided</scope>
    </dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.17</version></dependency>
  </dependencies>
  <build><plugins>$(recipe xml 2)</plugins></build>
  <profiles>$(recipe xml 1)</profiles>
</project>
XML
    local start='<project><modelVersion>4.0.0</modelVersion>
        <parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>'
    echo "$start<artifactId>core</artifactId></project>" >core/pom.xml
    echo "$start<artifactId>shop</artifactId><dependencies><dependency>
        <groupId>shop</groupId><artifactId>core</artifactId><version>1</version>
        </dependency></dependencies></project>" >shop/pom.xml
    mvn --batch-mode --quiet package javadoc:aggregate
    documents target/reports/apidocs getCents getPrice getDetachedMarker
    (mkdir one && cd one && jar --extract --file ../shop/target/shop-1-javadoc.jar)
    documents one getPrice getDetachedMarker
    keeps_lines shop/target/shop-1-sources.jar
}

with_gradle() {
    local start='plugins { java }
repositories { mavenCentral() }'
    echo 'include("core", "shop")' >settings.gradle.kts
    printf '%s\n' "$start" "$(recipe kotlin 2)" >build.gradle.kts
    for module in core shop; do
        printf '%s\n' "$start" 'dependencies {
    compileOnly("org.projectlombok:lombok:1.18.48")
    annotationProcessor("org.projectlombok:lombok:1.18.48")
    implementation("org.slf4j:slf4j-api:2.0.17")
}' "$(recipe kotlin 1)" >$module/build.gradle.kts
    done
    echo 'dependencies { implementation(project(":core")) }' >>shop/build.gradle.kts
    gradle --no-daemon --quiet --configuration-cache javadoc sourcesJar
    documents build/docs/javadoc getCents getPrice getDetachedMarker
    documents shop/build/docs/javadoc getPrice getDetachedMarker
    keeps_lines shop/build/libs/shop-sources.jar

    echo 'lombok.accessors.fluent = true' >lombok.config
    gradle --no-daemon --quiet --configuration-cache javadoc sourcesJar
    documents core/build/docs/javadoc 'cents()'
}

for tool in "${@:?name maven, gradle or both}"; do
    enter_project "$tool"
    "with_$tool"
    echo "ok: $tool"
done
