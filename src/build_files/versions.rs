//! Version numbers as build files spell them, and the Lombok that Spring Boot and the freefair plugin bring.

/// The first and last release, both included, and the last number of their Lombok 1.18.
type Row = ([u32; 3], [u32; 3], u8);

/// The `lombok.version` of each released `spring-boot-dependencies` POM.
const SPRING_BOOT: &[Row] = &[
    ([2, 3, 0], [2, 3, 4], 12),
    ([2, 3, 5], [2, 3, 8], 16),
    ([2, 3, 9], [2, 3, 9], 18),
    ([2, 3, 10], [2, 3, 12], 20),
    ([2, 4, 0], [2, 4, 2], 16),
    ([2, 4, 3], [2, 4, 4], 18),
    ([2, 4, 5], [2, 4, 11], 20),
    ([2, 4, 12], [2, 4, 13], 22),
    ([2, 5, 0], [2, 5, 5], 20),
    ([2, 5, 6], [2, 5, 12], 22),
    ([2, 5, 13], [2, 5, 14], 24),
    ([2, 5, 15], [2, 5, 15], 26),
    ([2, 6, 0], [2, 6, 6], 22),
    ([2, 6, 7], [2, 6, 14], 24),
    ([2, 6, 15], [2, 6, 15], 26),
    ([2, 7, 0], [2, 7, 8], 24),
    ([2, 7, 9], [2, 7, 12], 26),
    ([2, 7, 13], [2, 7, 15], 28),
    ([2, 7, 16], [2, 7, 18], 30),
    ([3, 0, 0], [3, 0, 2], 24),
    ([3, 0, 3], [3, 0, 7], 26),
    ([3, 0, 8], [3, 0, 10], 28),
    ([3, 0, 11], [3, 0, 13], 30),
    ([3, 1, 0], [3, 1, 0], 26),
    ([3, 1, 1], [3, 1, 3], 28),
    ([3, 1, 4], [3, 1, 10], 30),
    ([3, 1, 11], [3, 1, 12], 32),
    ([3, 2, 0], [3, 2, 4], 30),
    ([3, 2, 5], [3, 2, 7], 32),
    ([3, 2, 8], [3, 2, 11], 34),
    ([3, 2, 12], [3, 2, 12], 36),
    ([3, 3, 0], [3, 3, 1], 32),
    ([3, 3, 2], [3, 3, 5], 34),
    ([3, 3, 6], [3, 3, 10], 36),
    ([3, 3, 11], [3, 3, 13], 38),
    ([3, 4, 0], [3, 4, 4], 36),
    ([3, 4, 5], [3, 4, 9], 38),
    ([3, 4, 10], [3, 4, 10], 40),
    ([3, 4, 11], [3, 4, 13], 42),
    ([3, 5, 0], [3, 5, 5], 38),
    ([3, 5, 7], [3, 5, 11], 42),
    ([3, 5, 12], [3, 5, 13], 44),
    ([3, 5, 14], [3, 5, 16], 46),
    ([4, 0, 0], [4, 0, 3], 42),
    ([4, 0, 4], [4, 0, 5], 44),
    ([4, 0, 6], [4, 0, 8], 46),
    ([4, 0, 9], [4, 0, 11], 48),
    ([4, 1, 0], [4, 1, 1], 46),
    ([4, 1, 2], [4, 1, 4], 48),
    ([4, 2, 0], [4, 2, 1], 48),
];

/// The default of `lombok.version` in the `io.freefair.gradle:lombok-plugin` jars on Maven Central.
const FREEFAIR: &[Row] = &[
    ([6, 4, 3], [6, 6, 1], 24),
    ([6, 6, 2], [6, 6, 3], 26),
    ([8, 0, 1], [8, 0, 1], 26),
    ([8, 1, 0], [8, 3, 0], 28),
    ([8, 4, 0], [8, 6, 0], 30),
    ([8, 7, 1], [8, 7, 1], 32),
    ([8, 10, 0], [8, 10, 2], 34),
    ([8, 11, 0], [8, 13, 1], 36),
    ([8, 14, 0], [8, 14, 2], 38),
    ([8, 14, 3], [8, 14, 4], 42),
    ([9, 0, 0], [9, 0, 0], 40),
    ([9, 1, 0], [9, 2, 0], 42),
    ([9, 5, 0], [9, 5, 0], 44),
    ([9, 8, 3], [9, 8, 3], 48),
];

pub fn lombok_of_spring_boot(version: &str) -> Option<String> {
    look_up(SPRING_BOOT, version)
}

pub fn lombok_of_freefair(version: &str) -> Option<String> {
    look_up(FREEFAIR, version)
}

fn look_up(table: &[Row], version: &str) -> Option<String> {
    let version = numbers(version)?;
    let (_, _, lombok) = table.iter().find(|(first, last, _)| (first..=last).contains(&&version))?;
    Some(format!("1.18.{lombok}"))
}

/// The first three numbers of a released version.
pub fn numbers(version: &str) -> Option<[u32; 3]> {
    let mut numbers = [0; 3];
    for (number, part) in numbers.iter_mut().zip(version.split('.')) {
        *number = part.parse().ok()?;
    }
    Some(numbers)
}

/// One fixed version, which a range, `1.18.+` or `LATEST` is not.
pub fn fixed(version: &str) -> Option<String> {
    let version = version.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(version);
    let version = version.trim_end_matches("!!");
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    (version.contains('.') && version.split('.').all(is_number)).then(|| version.to_owned())
}

/// Reads `17`, `1.8`, `VERSION_17` and `VERSION_1_8`.
pub fn java_release(level: &str) -> Option<u8> {
    let level = level.trim_start_matches("VERSION_").replace('_', ".");
    level.strip_prefix("1.").unwrap_or(&level).parse().ok().filter(|&release| release >= 5)
}
