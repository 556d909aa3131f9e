#pragma once

#include "authoring/files/text.h"

#include <QtEndian>

namespace fliptween {

/// Reads values in turn, little-endian unless a function says otherwise. Reading past the end throws Error.
class ByteReader {
public:
    explicit ByteReader(QByteArrayView bytes) : m_left(bytes) {}

    QByteArrayView take(qint64 count)
    {
        if (count < 0 || count > m_left.size())
            fail(Text::tr("it is cut short or damaged"));
        const QByteArrayView taken = m_left.first(count);
        m_left = m_left.sliced(count);
        return taken;
    }

    QByteArrayView rest() { return take(m_left.size()); }
    bool isAtEnd() const { return m_left.isEmpty(); }

    quint8 byte() { return next<quint8>(); }
    quint16 word() { return next<quint16>(); }
    qint16 signedWord() { return next<qint16>(); }
    quint32 dword() { return next<quint32>(); }
    qint32 signedDword() { return next<qint32>(); }
    /// UTF-8, after its length as a word.
    QString string() { return QString::fromUtf8(take(word())); }

    template<class Value>
    Value bigEndian()
    {
        return qFromBigEndian<Value>(take(sizeof(Value)).data());
    }

private:
    template<class Value>
    Value next()
    {
        return qFromLittleEndian<Value>(take(sizeof(Value)).data());
    }

    QByteArrayView m_left;
};

} // namespace fliptween
