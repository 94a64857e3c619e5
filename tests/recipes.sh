#!/usr/bin/env bash
# Runs the Javadoc recipes of docs/delombok.md with the real build tools. The arguments name them.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --locked --quiet
PATH=$(cd "${CARGO_TARGET_DIR:-target}/debug" && pwd):$PATH
page=$PWD/docs/delombok.md
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The code block of the page that is in this language.
recipe() {
    awk -v fence='```' -v language="$1" '$0 == fence { inside = 0 } inside; $0 == fence language { inside = 1 }' "$page"
}

# Makes a project and enters it. Its @Delegate can be expanded only with the class path.
enter_project() {
    mkdir -p "$scratch/$1/src/main/java/shop"
    cd "$scratch/$1"
    cat >src/main/java/shop/Order.java <<'JAVA'
package shop;

@lombok.Getter
public class Order {
    private int size;
    @lombok.experimental.Delegate private org.slf4j.IMarkerFactory markers;
}
JAVA
}

documents_generated_members() {
    grep -q getSize "$1"
    grep -q getDetachedMarker "$1"
    echo "ok: ${PWD##*/}"
}

with_maven() {
    cat >pom.xml <<XML
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
  <dependencies>
    <dependency>
      <groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.48</version><scope>provided</scope>
    </dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.17</version></dependency>
  </dependencies>
  <build><plugins>$(recipe xml)</plugins></build>
</project>
XML
    mvn --batch-mode --quiet package
    jar --extract --file target/shop-1-javadoc.jar shop
    documents_generated_members shop/Order.html
}

with_gradle() {
    touch settings.gradle.kts
    cat >build.gradle.kts <<KOTLIN
plugins { java }
repositories { mavenCentral() }
dependencies {
    compileOnly("org.projectlombok:lombok:1.18.48")
    annotationProcessor("org.projectlombok:lombok:1.18.48")
    implementation("org.slf4j:slf4j-api:2.0.17")
}
$(recipe kotlin)
KOTLIN
    gradle --no-daemon --quiet --configuration-cache javadoc
    documents_generated_members build/docs/javadoc/shop/Order.html
}

for tool in "${@:?name maven, gradle or both}"; do
    enter_project "$tool"
    "with_$tool"
done
