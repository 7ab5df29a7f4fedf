"""The recipe for `bundled/opinions.safetensors`: aspects, signs and requests."""
