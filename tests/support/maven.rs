//! POMs that real Maven builds.

pub fn pom(artifact: &str, body: &str) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion>
           <groupId>example</groupId><artifactId>{artifact}</artifactId><version>1</version>{body}
         </project>"
    )
}

/// A module that declares Lombok, and that compiles with the plugins of any Maven version.
pub fn module(artifact: &str, dependencies: &str) -> String {
    let body = format!(
        "<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>
           <maven.compiler.proc>full</maven.compiler.proc></properties>
         <dependencies>{dependencies}<dependency>
           <groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>{}</version>
         </dependency></dependencies>
         <build><plugins><plugin>
           <artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>
         </plugin></plugins></build>",
        super::jdk::lomboks()[0].version
    );
    pom(artifact, &body)
}

pub fn aggregator(modules: &[&str]) -> String {
    let modules: String = modules.iter().map(|name| format!("<module>{name}</module>")).collect();
    pom("all", &format!("<packaging>pom</packaging><modules>{modules}</modules>"))
}

pub fn dependency_on(sibling: &str) -> String {
    format!("<dependency><groupId>example</groupId><artifactId>{sibling}</artifactId><version>1</version></dependency>")
}
