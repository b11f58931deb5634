// Stable 64-bit hashes (XXH3), for seeds, fingerprints and the identity of libraries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace oclperf {

std::uint64_t hash_bytes(const void* data, std::size_t size, std::uint64_t seed = 0);
std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0);

/// Sixteen hexadecimal digits.
std::string to_hex(std::uint64_t hash);

}  // namespace oclperf
